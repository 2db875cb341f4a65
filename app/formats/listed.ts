/** For a message: the first few items, and how many there are besides, as in "a, b and 7 more". */
export function listed(items: readonly string[], most = 5): string {
  const others = items.length - most;
  return items.slice(0, most).join(", ") + (others > 0 ? ` and ${others} more` : "");
}
