import { expect } from "vitest";

/** Checks the first two moments, to about five standard errors of 10,000 draws. */
export const hasMoments = (mean, variance) => (result) => {
  const values = result.double();
  expect(Math.abs(values.mean() - mean)).toBeLessThan(0.05 * Math.sqrt(variance));
  expect(Math.abs(values.sub(mean).pow(2).mean() - variance)).toBeLessThan(0.15 * variance);
};
