// A quantised tensor is listed by the type and the size that it has in its file, and a compressed one by its own.
import type { TensorMember } from "../../app/protocol/data-file.ts";
import { viewBytes } from "../../app/protocol/view-geometry.ts";
import { bytesText } from "../ui/format.ts";

export const listedType = ({ view, storedAs }: TensorMember): string =>
  storedAs?.isElementType ? storedAs.type : view.dtype;

export const listedBytes = ({ view, storedAs }: TensorMember): number =>
  (storedAs?.isElementType ? storedAs.bytes : undefined) ?? viewBytes(view);

/** Such as "Q4_K, 9.4 MB". */
export function storedText({ storedAs }: TensorMember): string | undefined {
  return (
    storedAs &&
    (storedAs.bytes === undefined ? storedAs.type : `${storedAs.type}, ${bytesText(storedAs.bytes)}`)
  );
}
