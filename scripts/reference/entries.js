// Joins a section's comments to what the library really offers.
import { join } from "node:path";
import { readComments } from "./comments.js";

/** @import { Comment } from "./comments.js" */
/** @import { Section } from "./contents.js" */

/** @typedef {Comment & { calls: string[] }} Entry `calls` are the ways to write it */
/** @typedef {{ name: string, arity: string, read: (argument: unknown) => unknown }} Parameter */
/** @typedef {{ forms: string[], parameters: Parameter[], receiver?: string }} Signature */

const app = join(import.meta.dirname, "../../app");

/** @type {(parameter: Parameter) => string} */
function parameterText({ name, arity, read }) {
  if (arity !== "optional") return arity === "variadic" ? `...${name}` : name;
  const fallback = read(undefined);
  return typeof fallback === "string"
    ? `${name} = "${fallback}"`
    : typeof fallback === "number" || typeof fallback === "boolean"
      ? `${name} = ${fallback}`
      : `${name}?`;
}

/** @type {(namespace: string, name: string, signature: Signature) => string[]} */
function callsOf(namespace, name, { forms, parameters, receiver = parameters[0].name }) {
  const all = parameters.map(parameterText).join(", ");
  const others = parameters
    .filter((parameter) => parameter.name !== receiver)
    .map(parameterText)
    .join(", ");
  const short = forms.includes("function") && others ? "…" : others;
  return forms.map((form) =>
    form === "function"
      ? `${namespace}.${name}(${all})`
      : `x.${name}${form === "inPlace" ? "_" : ""}(${short})`,
  );
}

/**
 * @param {Section} section
 * @param {Record<string, Record<string, unknown>>} namespaces `torch` and the objects under it, by their names
 * @returns {Promise<Entry[]>}
 */
export async function entriesOf({ files, namespace = "torch", members = {} }, namespaces) {
  /** @type {Entry[]} */
  const entries = [];
  for (const file of files) {
    const path = join(app, `${file}.ts`);
    /** @type {unknown} */
    const loaded = await import(path);
    const exported = /** @type {Record<string, { signatures?: Signature[] }>} */ (loaded);
    for (const comment of readComments(path)) {
      const { name, owner, parameters } = comment;
      const signatures = owner === undefined ? exported[name].signatures : undefined;
      const isPublic =
        owner === undefined ? exported[name] === namespaces[namespace][name] : owner in members;
      const prefix = owner === undefined ? namespace : members[owner];
      const plain = `${prefix && `${prefix}.`}${name}${parameters ? `(${parameters.join(", ")})` : ""}`;
      const last = entries.at(-1);
      if (signatures)
        entries.push({
          ...comment,
          calls: [...new Set(signatures.flatMap((signature) => callsOf(namespace, name, signature)))],
        });
      else if (isPublic && !prefix && last?.name === name) {
        // Overloads of a global share one entry.
        if (!last.calls.includes(plain)) last.calls.push(plain);
        last.text += `\n\n${comment.text}`;
        last.examples.push(...comment.examples);
      } else if (isPublic) entries.push({ ...comment, calls: [plain] });
    }
  }
  return entries;
}
