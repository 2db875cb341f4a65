// OME's XML, and the other files that it names.
import type { XmlElement } from "@rgrove/parse-xml";
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { neighbourOf, readNeighbours } from "../io/neighbours.ts";
import { Source } from "../io/source.ts";
import { library } from "../libraries.ts";
import { TiffFile } from "./pages.ts";

const MOST_XML_TAGS = 3e6;

export const isOme = (text: string): boolean => text.endsWith("OME>");

/** The root element, or else why there is none. The parser reads no DTD, and so expands no entity of the file's own. */
export function parseOme(text: string): XmlElement | string {
  let count = 0;
  for (let at = text.indexOf("<"); at >= 0; at = text.indexOf("<", at + 1)) count++;
  if (count > MOST_XML_TAGS) return "it has over the limit of 3 million XML tags";
  const { parseXml, XmlError } = library("@rgrove/parse-xml");
  try {
    return parseXml(text).root ?? "it has no element";
  } catch (error) {
    if (error instanceof XmlError)
      return `it is not valid XML: ${error.message.split("\n")[0].slice(0, 200)}`;
    if (error instanceof RangeError) return "it is nested too deeply";
    throw error;
  }
}

/** In any namespace. */
export function childrenOf({ children }: XmlElement, name: string): XmlElement[] {
  const prefixed = `:${name}`;
  return children.filter(
    (child): child is XmlElement =>
      "attributes" in child && (child.name === name || child.name.endsWith(prefixed)),
  );
}

/** A TiffData element has one of these if its pages may be in another file. */
function uuidsIn(root: XmlElement): XmlElement[] {
  return ["Image", "Pixels", "TiffData", "UUID"].reduce(
    (elements, name) => elements.flatMap((element) => childrenOf(element, name)),
    [root],
  );
}

/** Whether a UUID element means the file at this path, which may have been renamed since it was written. */
function meansOwn(root: XmlElement, path: string): (uuid: XmlElement) => boolean {
  const own = root.attributes.UUID as string | undefined;
  const uuids = uuidsIn(root);
  if (uuids.some(({ text }) => text.trim() === own)) return ({ text }) => text.trim() === own;
  const isAlone = new Set(uuids.map(({ attributes }) => attributes.FileName)).size === 1;
  return ({ attributes }) => isAlone || attributes.FileName === basename(path);
}

/** Whether a TiffData element's pages are in the file at this path. */
export function isOwn(root: XmlElement, path: string): (data: XmlElement) => boolean {
  const isMeant = meansOwn(root, path);
  return (data) => childrenOf(data, "UUID").slice(0, 1).every(isMeant);
}

export function namesInSet(root: XmlElement, path: string): string[] {
  const isMeant = meansOwn(root, path);
  return [...new Set(uuidsIn(root).flatMap((uuid) => (isMeant(uuid) ? [] : uuid.attributes.FileName || [])))];
}

/** The other files by their names, or else why they cannot be had. */
export function openSet(root: XmlElement, source: Source): Map<string, TiffFile> | string {
  const names = namesInSet(root, source.path);
  const missing = names.find((name) => !existsSync(neighbourOf(source, name)));
  if (missing !== undefined) return `"${missing}" of its set is missing; only this file's pages were read`;
  // Their tags are read after they are closed.
  return readNeighbours(
    source,
    names,
    "file",
    (other) => new TiffFile(Source.ofBytes(other.packedBytes(), other.path)),
  );
}
