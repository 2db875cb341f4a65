import { describe, expect, test, vi } from "vitest";
import { withExtras } from "../../extras.ts";
import { loaded } from "../../testing/folder.ts";
import { expectUsedBytesToSurviveDamage } from "../testing/damage.ts";
import { fixture } from "../testing/fixtures.ts";

vi.spyOn(console, "warn").mockImplementation(() => {});

const links = (count, length = 0) =>
  Array.from({ length: count }, (_, index) => `link ${index}`.padEnd(length));

describe.each([
  ["headers in an image of a cache", "headers-image.h5", 3],
  ["compressed names", "headers-compressed.h5", 200],
  ["addresses of four bytes", "headers-narrow.h5", 3],
])("a file with %s", (_, name, count) => {
  test("has its links and values", () => {
    const { numbers, few, many } = loaded("a.h5", fixture(name));
    expect(numbers.tolist()).toEqual([0, 1, 2, 3, 4, 5, 6]);
    expect(numbers.__attributes__.units).toBe("volt");
    expect(Object.keys(few)).toEqual(links(9));
    expect(Object.keys(many)).toEqual([...links(9), ...links(count, 3000), "long".padEnd(5000)].sort());
    for (const member of [...Object.values(few), ...Object.values(many)]) expect(member).toBe(numbers);
  });

  test("has text, whose fill value can be compared", () => {
    const [{ names }, extras] = withExtras(() => loaded("a.h5", fixture(name)));
    expect([names, new Map(extras).get('fillvalue of "/names"')]).toEqual([["a", "none"], "none"]);
  });

  test("gives values or a clean error when damaged", () => expectUsedBytesToSurviveDamage(name, 40));
});
