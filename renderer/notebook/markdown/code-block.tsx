import { editor } from "monaco-editor/editor.js";
import "monaco-editor/languages/definitions/python/register.js";
import type { ReactNode } from "react";
import { useLatest } from "../../ui/use-latest.ts";

const LANGUAGES = new Map([
  ...["python", "py"].map((name) => [name, "python"] as const),
  ...["typescript", "ts", "javascript", "js", "json"].map((name) => [name, "typescript"] as const),
]);

/** Monaco escapes the text, and writes spaces that would not paste as code. */
async function colour(text: string, language: string | undefined): Promise<string | undefined> {
  if (!language) return undefined;
  return (await editor.colorize(text.trimEnd(), language, { tabSize: 2 })).replaceAll("\u00a0", " ");
}

export function CodeBlock({
  text,
  language,
}: {
  readonly text: string;
  readonly language: string;
}): ReactNode {
  const { value: html } = useLatest(`${language} ${text}`, () =>
    colour(text, LANGUAGES.get(language.toLowerCase())),
  );
  return html ? <code dangerouslySetInnerHTML={{ __html: html }} /> : <code>{text}</code>;
}
