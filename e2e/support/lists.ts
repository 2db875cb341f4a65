import type { Locator } from "@playwright/test";

/** The parts of a file's tree or a comparison's table. */
export function listParts(table: Locator) {
  const page = table.page();
  return {
    table,
    row: (name: string) => table.getByRole("row").filter({ has: page.getByTitle(name, { exact: true }) }),
    names: table.locator(".name"),
    search: page.getByRole("searchbox", { name: "Search names" }),
  };
}
