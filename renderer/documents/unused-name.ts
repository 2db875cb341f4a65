import { useWindow } from "../state/store.ts";

/** A name for inserted code to declare. Any open notebook may get that code, so it is the name of a variable in none. */
export function unusedName(wanted: string): string {
  const taken = new Set(
    useWindow.getState().tabs.flatMap(({ kernel }) => kernel.variables.map(({ name }) => name)),
  );
  let name = wanted;
  for (let count = 2; taken.has(name); count++) name = `${wanted}${count}`;
  return name;
}
