/** Python's names, and what is written in their place. */
const INSTEAD = new Map([
  ["print", "console.log(…)"],
  ["None", "null"],
  ["True", "true"],
  ["False", "false"],
  ["len", "x.length for an array, or x.shape[0] for a tensor"],
  ["range", "for (let i = 0; i < n; i++), or torch.arange(n)"],
  ["np", "torch, which is a global"],
  ["plt", "plot, scatter, hist or imshow, which are globals"],
]);

/** What to do about a name that nothing declares, if it is one of Python's habits. `after` is the text that follows it. */
export function missingNameAdvice(name: string, after: string): string | undefined {
  if (/^\s*=(?![=>])/.test(after)) return `Declare a new name with let or const: let ${name} = …`;
  const instead = INSTEAD.get(name);
  return instead && `Here, write ${instead}.`;
}
