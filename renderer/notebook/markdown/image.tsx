import { ImageOff } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { objectOrEmpty } from "../../../app/notebook/notebook.ts";
import { decodeAddress } from "./link.tsx";

const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp|svg\+xml)$/;

/** The address of an image that the notebook itself holds. An SVG in an `img` can neither run script nor fetch. */
function embedded(src: string, attachments: unknown): string | undefined {
  if (src.startsWith("data:image/")) return src;
  if (!src.startsWith("attachment:")) return undefined;
  const forms = objectOrEmpty(objectOrEmpty(attachments)[decodeAddress(src.slice("attachment:".length))]);
  const type = Object.keys(forms).find((name) => IMAGE_TYPE.test(name));
  if (!type) return undefined;
  const data = [forms[type]].flat().join("");
  return data.includes("<")
    ? `data:${type},${encodeURIComponent(data.replace(/\p{Surrogate}/gu, ""))}`
    : `data:${type};base64,${data}`;
}

export function Image({
  attachments,
  src = "",
  ...props
}: ComponentProps<"img"> & { attachments: unknown }): ReactNode {
  const address = embedded(src, attachments);
  if (address) return <img {...props} src={address} />;
  return (
    <span className="markdown-image" title="Kindling shows only the images that are inside the notebook">
      <ImageOff size={13} aria-hidden />
      {props.alt || "image"}
    </span>
  );
}
