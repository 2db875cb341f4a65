import { type ReactNode, useMemo } from "react";
import type { Member } from "../../app/protocol/data-file.ts";
import { elementCount } from "../../app/protocol/view-geometry.ts";
import { countText } from "../../app/text/numbers.ts";
import { type DataTab, type Loaded, loneTensor } from "../state/data-tab.ts";
import { bytesText, shapeText } from "../ui/format.ts";
import { Pane } from "../ui/pane.tsx";
import "./file-facts.css";
import { listedBytes, listedType, storedText } from "./stored-form.ts";

type Fact = readonly [label: string, text: string];

const METADATA = "__metadata__.";

function metadataFact({ name, text, view }: Member): Fact {
  return [name.slice(METADATA.length), text ?? `${view!.dtype} ${shapeText(view!.shape)}`];
}

function factsOf(loaded: Loaded): Fact[] {
  const { bytes, modifiedAt, order } = loaded;
  const members = loaded.members.filter(({ isAttribute }) => !isAttribute);
  // A lone tensor has no tree to show its metadata in, and the inspector has only its attributes.
  const metadata = loneTensor(loaded) ? loaded.members.filter(({ name }) => name.startsWith(METADATA)) : [];
  const tensors = members.filter((member) => member.view !== undefined);
  const views = tensors.map(({ view }) => view);
  const bytesByType = new Map<string, number>();
  for (const tensor of tensors)
    bytesByType.set(listedType(tensor), (bytesByType.get(listedType(tensor)) ?? 0) + listedBytes(tensor));
  const stored = tensors.length === 1 ? storedText(tensors[0]) : undefined;
  const otherCount = members.length - views.length;
  return [
    ...(bytes === undefined ? [] : [["On disk", bytesText(bytes)] as const]),
    ["Written", new Date(modifiedAt).toLocaleString(undefined, { dateStyle: "short", timeStyle: "medium" })],
    ...(order ? [["File order", order === "time" ? "As written" : "By name"] as const] : []),
    ["Tensors", countText(views.length)],
    ...(otherCount > 0 ? [["Other values", countText(otherCount)] as const] : []),
    ["Elements", countText(views.reduce((sum, { shape }) => sum + elementCount(shape), 0))],
    ...[...bytesByType].sort((a, b) => b[1] - a[1]).map(([dtype, size]): Fact => [dtype, bytesText(size)]),
    ...(stored ? [["Stored as", stored] as const] : []),
    ...metadata.map(metadataFact),
  ];
}

/** Takes the place of the variables while a data file is on show. */
export function FileFacts({ tab: { file, loaded } }: { readonly tab: DataTab }): ReactNode {
  const facts = useMemo(() => (loaded ? factsOf(loaded) : []), [loaded]);
  return (
    <Pane title="Summary" detail={file.name}>
      <dl className="file-facts">
        {facts.map(([label, text], place) => (
          <div key={place}>
            <dt>{label}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
    </Pane>
  );
}
