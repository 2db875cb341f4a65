// Checks that hold for every operation, run over samples that a family's test file gives.
import { describe, expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { isPlainObject } from "../members.ts";
import { LAYOUTS, expectSame } from "./tensors.ts";

/** A call and its result. A function in the result's place is given the result, and makes its own assertions. */
export const gives = (args, expected) => ({ args, expected });
/** A call that must throw a matching error, and change nothing. */
export const refuses = (args, message) => ({ args, message });
/** A sample whose answer depends on how its tensors lie in memory. */
export const asLaidOut = (sample) => ({ ...sample, fixedLayout: true });

function mapTensors(value, change) {
  if (torch.isTensor(value)) return change(value);
  if (Array.isArray(value)) return value.map((item) => mapTensors(item, change));
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapTensors(item, change)]));
}

const contents = (args) => mapTensors(args, (tensor) => [tensor.shape, tensor.tolist()]);
const withOption = (args, option) =>
  isPlainObject(args.at(-1)) ? args.with(-1, { ...args.at(-1), ...option }) : [...args, option];

function checkResult(operation, { args, expected, fixedLayout }) {
  const mutates = operation.name.endsWith("_");
  const laidOut = (layout = LAYOUTS.contiguous) => (fixedLayout ? args : mapTensors(args, layout));
  // The same seed for each call, so that random operations can be compared with themselves.
  const run = (form, given) => {
    torch.manualSeed(7);
    if (form === undefined) return operation(...given);
    const { parameters, receiver } = operation.signatures[0];
    const place = Math.max(
      0,
      parameters.findIndex(({ name }) => name === receiver),
    );
    return operation.forms[form].apply(given[place], given.toSpliced(place, 1));
  };

  const first = run(undefined, laidOut());
  if (typeof expected === "function") expected(first);
  else expectSame(first, expected);
  if (fixedLayout) return;

  for (const layout of Object.values(LAYOUTS)) {
    const given = laidOut(layout);
    expectSame(run(undefined, given), first);
    if (mutates) expectSame(given[0], first);
    expect(contents(given.slice(mutates ? 1 : 0))).toEqual(contents(args.slice(mutates ? 1 : 0)));
  }
  if (operation.forms.method && torch.isTensor(args[0])) expectSame(run("method", laidOut()), first);
  if (
    operation.forms.inPlace &&
    torch.isTensor(args[0]) &&
    args[0].dtype === first.dtype &&
    `${args[0].shape}` === `${first.shape}`
  ) {
    const given = laidOut(LAYOUTS["with gaps"]);
    expect(run("inPlace", given)).toBe(given[0]);
    expectSame(given[0], first);
  }
  if (mutates || ![first].flat().every(torch.isTensor)) return;
  for (const make of [
    (like) => LAYOUTS.transposed(torch.zerosLike(like)),
    (like) => torch.zeros(0, { dtype: like.dtype }),
  ]) {
    const out = mapTensors(first, make);
    const returned = run(undefined, withOption(laidOut(), { out }));
    [out].flat().forEach((target, index) => expect([returned].flat()[index]).toBe(target));
    expectSame(out, first);
  }
}

function checkRefusal(operation, { args, message }) {
  const before = contents(args);
  expect(() => operation(...args)).toThrow(message);
  expect(() => operation(...args)).toThrow(new RegExp(`^${operation.name}: `));
  if (operation.forms.inPlace && torch.isTensor(args[0])) {
    expect(() => operation.forms.inPlace.call(...args)).toThrow(`${operation.name}_: `);
  }
  expect(contents(args)).toEqual(before);
}

/** `family` is a module of operations, and `samples` has a list for each of them. */
export function describeFamily(family, samples) {
  test("every operation has samples", () => {
    expect(Object.keys(samples).sort()).toEqual(Object.keys(family).sort());
  });
  describe.each(Object.keys(samples))("%s", (name) => {
    const operation = family[name];
    test("refuses an unknown option", () => {
      expect(operation.name.split(".").at(-1)).toBe(name);
      expect(() => operation(...withOption(samples[name][0].args, { colour: 1 }))).toThrow(
        'unknown option "colour"',
      );
    });
    samples[name].forEach((sample, index) => {
      test(`sample ${index + 1}`, () => (sample.message ? checkRefusal : checkResult)(operation, sample));
    });
  });
}
