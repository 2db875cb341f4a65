/** Whether this is `npm run test:long`, which runs the soak tests, and all of the cases that each fill gigabytes. */
export const IS_LONG_ROUND = process.env.KINDLING_LONG_ROUND === "1";

/** All of these in the long round, and otherwise the first. */
export const costly = (cases) => (IS_LONG_ROUND ? cases : cases.slice(0, 1));
