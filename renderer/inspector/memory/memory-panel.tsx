import type { CSSProperties, ReactNode } from "react";
import { ELEMENT_BYTES } from "../../../app/protocol/dtype.ts";
import { elementCount, isContiguous, viewBytes } from "../../../app/protocol/view-geometry.ts";
import { isSameStorage, type ViewMetadata } from "../../../app/protocol/view.ts";
import { counted, countText, tickText } from "../../../app/text/numbers.ts";
import { request } from "../../state/bridge.ts";
import type { Watched } from "../../state/shown.ts";
import { bytesText, shapeText } from "../../ui/format.ts";
import { useLatest } from "../../ui/use-latest.ts";
import { firstTouched, footprint } from "./footprint.ts";
import "./memory.css";

const MAP_COLUMNS = 32;

interface StorageMapProps {
  readonly label: string;
  readonly view: ViewMetadata;
  /** The part of the storage to draw, in elements. */
  readonly start: number;
  readonly end: number;
  readonly rowCount: number;
}

function describeRun(from: number, to: number, share: number): string {
  if (to - from === 1) return `Element ${countText(from)}: ${share ? "touched" : "not touched"}`;
  return `Elements ${countText(from)} to ${countText(to - 1)}: ${tickText(100 * share, 3)}% touched`;
}

/** A stretch of storage as boxes, each shaded by the share of its elements that the view touches. */
function StorageMap({ label, view, start, end, rowCount }: StorageMapProps): ReactNode {
  const count = Math.min(end - start, rowCount * MAP_COLUMNS);
  const edges = Array.from(
    { length: count + 1 },
    (_, run) => start + Math.round((run * (end - start)) / count),
  );
  const shares = footprint(view, edges);
  if (!shares) return <span className="hint">This view overlaps itself too much to draw.</span>;
  return (
    <span
      className="storage-map"
      role="img"
      aria-label={label}
      style={{ "--columns": MAP_COLUMNS } as CSSProperties}
    >
      {shares.map((share, run) => (
        <i
          key={run}
          title={describeRun(edges[run], edges[run + 1], share)}
          data-touched={share > 0}
          style={{ "--share": share } as CSSProperties}
        />
      ))}
    </span>
  );
}

const MAP_ROWS = 4;
const CLOSE_UP_ROWS = 2;
const MOST_SHARERS = 50;

/** Another tensor, which is listed if it has the same storage. */
export interface Sharer {
  readonly title: string;
  readonly view: ViewMetadata;
  readonly onOpen: () => void;
}

function layoutText(view: ViewMetadata): string {
  const { shape, strides } = view;
  if (isContiguous(view)) return "contiguous";
  if (isContiguous({ ...view, shape: shape.toReversed(), strides: strides.toReversed() }))
    return "not contiguous: column-major";
  const repeats = strides.some((stride, dimension) => stride === 0 && shape[dimension] > 1);
  return repeats ? "not contiguous: expanded" : "not contiguous";
}

function Fact(props: {
  readonly name: string;
  readonly note?: string;
  readonly children: ReactNode;
}): ReactNode {
  return (
    <div className="fact">
      <dt>{props.name}</dt>
      <dd>
        {props.children} {props.note && <span className="hint">{props.note}</span>}
      </dd>
    </div>
  );
}

const lengthIn = (bytes: number, { dtype }: ViewMetadata): number => Math.floor(bytes / ELEMENT_BYTES[dtype]);

function Maps({ view, bytes }: { readonly view: ViewMetadata; readonly bytes: number }): ReactNode {
  const length = lengthIn(bytes, view);
  const first = firstTouched(view);
  const closeUpEnd = Math.min(length, first + CLOSE_UP_ROWS * MAP_COLUMNS);
  return (
    <>
      <h3>What this view touches</h3>
      <StorageMap label="The whole storage" view={view} start={0} end={length} rowCount={MAP_ROWS} />
      {length > MAP_ROWS * MAP_COLUMNS && first < length && !isContiguous(view) && (
        <>
          <p className="hint">One box for each element, from {countText(first)}</p>
          <StorageMap label="Close up" view={view} start={first} end={closeUpEnd} rowCount={CLOSE_UP_ROWS} />
        </>
      )}
    </>
  );
}

function Sharers({
  sharers,
  bytes,
}: {
  readonly sharers: readonly Sharer[];
  readonly bytes: number;
}): ReactNode {
  return (
    <>
      <h3>Shares its storage with</h3>
      {sharers.length === 0 && <p className="hint">No other tensor that is listed</p>}
      {sharers.slice(0, MOST_SHARERS).map(({ title, view, onOpen }) => (
        <button key={title} type="button" className="sharer" aria-label={`Inspect ${title}`} onClick={onOpen}>
          <code>{title}</code> <span className="hint">{shapeText(view.shape)}</span>
          {elementCount(view.shape) > 0 && (
            <StorageMap label={title} view={view} start={0} end={lengthIn(bytes, view)} rowCount={1} />
          )}
        </button>
      ))}
      {sharers.length > MOST_SHARERS && (
        <p className="hint">and {countText(sharers.length - MOST_SHARERS)} more</p>
      )}
    </>
  );
}

export function MemoryPanel(props: {
  readonly tensor: Watched;
  readonly sharing: readonly Sharer[];
}): ReactNode {
  const { operand: view, version } = props.tensor;
  const { engineId, storageId, shape, strides, offset } = view;
  const { value: bytes } = useLatest(version, () => request("tensor/storage-bytes", { engineId, storageId }));
  if (view.minus)
    return <p className="memory hint">A − B is worked out as it is read, and takes no memory.</p>;
  return (
    <div className="memory">
      <dl>
        <Fact name="Shape" note={counted(elementCount(shape), "element")}>
          [{shape.join(", ")}]
        </Fact>
        <Fact name="Strides" note={layoutText(view)}>
          [{strides.join(", ")}]
        </Fact>
        <Fact name="Offset">{offset}</Fact>
        <Fact name="View">{bytesText(viewBytes(view))}</Fact>
        <Fact name="Storage" note={bytes ? counted(lengthIn(bytes, view), "element") : undefined}>
          {bytes ? bytesText(bytes) : "unknown"}
        </Fact>
      </dl>
      {bytes ? (
        <>
          <Maps view={view} bytes={bytes} />
          <Sharers sharers={props.sharing.filter((other) => isSameStorage(other.view, view))} bytes={bytes} />
        </>
      ) : null}
    </div>
  );
}
