/** Compares names so that "layer_2" comes before "layer_10". */
export const naturalOrder: (a: string, b: string) => number = new Intl.Collator("en", { numeric: true })
  .compare;
