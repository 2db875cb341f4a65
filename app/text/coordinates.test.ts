import { expect, test } from "vitest";
import { axisTitle, labelText, numberCoordinate } from "./coordinates.ts";
import { timeScaleOf } from "./times.ts";

// As cftime gives them.
test.each([
  ["days since 1850-01-01", "standard", 60249.5, "2014-12-16 12:00"],
  ["days since 1850-01-01", "noleap", 60249.5, "2015-01-25 12:00"],
  ["days since 1850-01-01", "360_day", 59.25, "1850-02-30 06:00"],
  ["days since 1850-1-1", "all_leap", -400, "1848-11-28"],
  ["hours since 1-1-1 00:00:0.0", "standard", 17067072, "1948-01-01"],
  ["hours since 1-1-1 00:00:0.0", "proleptic_gregorian", 17067072, "1948-01-03"],
  ["days since 1582-10-15", "gregorian", -1, "1582-10-04"],
  ["days since 1900-02-28", "julian", 1, "1900-02-29"],
  ["seconds since 1992-10-8 15:15:42.5 -06:00", "standard", 0, "1992-10-08 21:15:42.500"],
  ["minutes since 2000-01-01T00:00:00Z", "standard", -1, "1999-12-31 23:59"],
  ["days since 0001-01-01", "noleap", 735000.75, "2014-09-13 18:00"],
  ["days since 1979-01-01", "standard", 16000.041666666666, "2022-10-22 01:00"],
])("%s in the %s calendar: %d is %s", (units, calendar, value, date) => {
  expect(timeScaleOf(units, calendar)!.textOf(value)).toBe(date);
});

test("a 64-bit time keeps every digit", () => {
  const { textOf } = timeScaleOf("nanoseconds since 1970-01-01")!;
  expect(textOf(1700000000123456789n)).toBe("2023-11-14 22:13:20.123456789");
  expect([textOf(-(2n ** 63n)), textOf(NaN), textOf(1e300)]).toEqual([undefined, undefined, undefined]);
});

test.each([
  ["months since 2000-01-01", "standard"],
  ["days since 2001-02-29", "standard"],
  ["days since 1582-10-10", "standard"],
  ["days since 2000-01-01", "none"],
  ["days since the start", "standard"],
])("%s in the %s calendar stays a number", (units, calendar) => {
  expect(numberCoordinate({ units, calendar }, 2, "float64", 1)).toEqual({ brief: "2", full: `2 ${units}` });
});

test("a header has the digits that its step needs, and a readout has all", () => {
  expect(numberCoordinate({ units: "degrees_north" }, 42.87912345678, "float64", 1.9)).toEqual({
    brief: "42.88",
    full: "42.87912345678 degrees_north",
  });
  expect(numberCoordinate({}, Math.fround(0.1), "float32", 0.1).full).toBe("0.1");
  expect(numberCoordinate({}, 4500000.25, "float64", 0.25).brief).toBe("4500000.25");
  const time = { name: "time", units: "days since 1850-01-01" };
  expect(numberCoordinate(time, 15.5, "float64", 30)).toEqual({
    brief: "1850-01-16",
    full: "1850-01-16 12:00",
  });
  expect(numberCoordinate(time, 15.5, "float64", 0.25).brief).toBe("1850-01-16 12:00");
  expect([axisTitle(time), axisTitle({ name: "x", units: "mm" })]).toEqual(["time", "x (mm)"]);
});

test("tokens that differ only in what cannot be seen look different", () => {
  expect([" the", "the ", "New York", "  ", "\n\n", "", "\u202e"].map(labelText)).toEqual([
    "·the",
    "the·",
    "New York",
    "··",
    "\\n\\n",
    '""',
    "\\u{202e}",
  ]);
});
