import { Code, Grid3x3, List } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { insertCode } from "../../documents/insert-code.ts";
import { unusedName } from "../../documents/unused-name.ts";
import { ColourBar } from "../../inspector/colours/colour-bar.tsx";
import { attempt } from "../../state/store.ts";
import { Button } from "../../ui/button.tsx";
import { useIsDark } from "../../ui/theme.ts";
import type { useListState } from "../table/list-and-detail.tsx";
import { matching } from "../table/search.ts";
import { positionOf } from "./geometry.ts";
import { mapCode, type MapSource } from "./map-code.ts";
import { MapGrid } from "./map-grid.tsx";
import { BLANK_SIGNS, BLANKS, type Measure, scaleOver } from "./measure.ts";
import "./model-map.css";
import { type Named, type Place, placeByName } from "./places.ts";
import { sectionsOf } from "./sections.ts";

export interface ModelMapState {
  /** Swaps a list for its map. There is none unless the names have layers. */
  readonly button: ReactNode;
  /** Set while the map is chosen. */
  readonly places?: readonly Place[];
}

export function useModelMap(members: readonly Named[]): ModelMapState {
  const places = useMemo(() => placeByName(members), [members]);
  const [isChosen, setChosen] = useState(false);
  const text = isChosen ? "List" : "Map";
  const button = places && (
    <Button
      icon={isChosen ? List : Grid3x3}
      label={text}
      text={text}
      hint={isChosen ? "Show the list" : "Show a map of the model: layers down, kinds of tensor across"}
      onClick={() => setChosen(!isChosen)}
    />
  );
  return { button, places: isChosen ? places : undefined };
}

export type SearchedList = ReturnType<typeof useListState>;

interface ModelMapProps {
  readonly places: readonly Place[];
  readonly measures: readonly Measure[];
  readonly source: MapSource;
  readonly list: SearchedList;
}

export function ModelMap({ places, measures, source, list }: ModelMapProps): ReactNode {
  const { deferredQuery: query, inspectedId, inspect } = list;
  const [choice, setChoice] = useState<{ title?: string; isLog?: boolean }>({});
  const [cursorId, setCursorId] = useState(inspectedId);
  const [hoveredId, setHoveredId] = useState<string>();
  const isDark = useIsDark();

  const matches = useMemo(() => matching(places, query), [places, query]);
  const sections = useMemo(() => sectionsOf(matches), [matches]);
  const names = useMemo(() => new Map(matches.map(({ id, name }) => [id, name])), [matches]);
  const measure = measures.find(({ title }) => title === choice.title) ?? measures[0];
  const { scale, blanks } = useMemo(() => {
    const readings = matches.map(({ id }) => measure.read(id));
    return scaleOver(readings, { isLog: choice.isLog, isDark, startsAtZero: measure.startsAtZero });
  }, [matches, measure, choice.isLog, isDark]);

  const selectedId = inspectedId ?? cursorId;
  const pointedId = [hoveredId, selectedId].find((id) => id !== undefined && names.has(id));
  const isLog = scale !== undefined && scale.kind !== "linear";
  const insert = (): void => {
    const section = sections[positionOf(sections, selectedId)?.table ?? 0];
    attempt(insertCode(undefined, mapCode(section, measure, source, unusedName("map"))));
  };
  return (
    <div className="model-map">
      <MapGrid
        {...{ sections, measure, scale, selectedId }}
        onHover={setHoveredId}
        onSelect={(id, opens) => {
          setCursorId(id);
          setHoveredId(undefined);
          if (opens || inspectedId !== undefined) inspect(id);
        }}
      />
      <div className="map-key">
        <select
          aria-label="Colour by"
          value={measure.title}
          onChange={({ target }) => setChoice({ title: target.value })}
        >
          {measures.map(({ title }) => (
            <option key={title}>{title}</option>
          ))}
        </select>
        <label title="Colour on a logarithmic scale">
          <input type="checkbox" checked={isLog} onChange={() => setChoice({ ...choice, isLog: !isLog })} />
          Log
        </label>
        <ColourBar scale={scale} />
        {blanks.map((blank) => (
          <span key={blank} className="map-blank">
            <i data-blank={blank} aria-hidden>
              {BLANK_SIGNS[blank]}
            </i>
            {BLANKS[blank]}
          </span>
        ))}
        <p className="map-readout">
          {pointedId !== undefined && (
            <>
              <code>
                <bdi dir="ltr">{names.get(pointedId)}</bdi>
              </code>
              <b>{measure.read(pointedId).text}</b>
            </>
          )}
        </p>
        <Button
          icon={Code}
          label="Insert the map as code"
          disabled={sections.length === 0}
          onClick={insert}
        />
      </div>
    </div>
  );
}
