// NetCDF-4's dimensions, which it stores as HDF5's dimension scales.
import { numbersIn, type Dimension } from "../../netcdf/attributes.ts";
import { addressIn } from "../file.ts";
import { UNLIMITED } from "../headers/dataset.ts";
import { at, type Hdf5Object, type Objects } from "../objects.ts";
import { isText } from "../types.ts";
import type { Metadata, ValueReader } from "../values.ts";

const BARE = "This is a netCDF dimension but not a netCDF variable";

export const isScale = ({ kind, attributes }: Hdf5Object): boolean =>
  kind === "dataset" && attributes.get("CLASS") === "DIMENSION_SCALE";

/** A dimension with no variable of its name is stored as a dataset that holds nothing. */
export function isBareDimension(object: Hdf5Object): boolean {
  const name = object.attributes.get("NAME");
  return isScale(object) && typeof name === "string" && name.startsWith(BARE);
}

/** The last dimension of a variable of characters runs along each string. */
export const isCharacters = (metadata: Metadata): boolean =>
  isText(metadata) && !metadata.vlen && metadata.size === 1 && !!metadata.shape?.length;

export class Dimensions {
  /** By the dataset that defines each. */
  readonly byScale = new Map<Hdf5Object | undefined, Dimension>();
  /** A variable is absent if any of its dimensions has no name. */
  readonly byVariable = new Map<Hdf5Object, Dimension[]>();
  private readonly byNumber = new Map<unknown, Dimension>();

  constructor(
    private readonly objects: Objects,
    private readonly values: ValueReader,
  ) {
    const datasets = [...objects.byAddress.values()]
      .filter(({ kind }) => kind === "dataset")
      .map((dataset) => [dataset, at(dataset.path, () => values.metadata(dataset))] as const);
    for (const [dataset, metadata] of datasets) if (isScale(dataset)) this.define(dataset, metadata);
    for (const [dataset, metadata] of datasets) {
      const { shape } = metadata;
      if (!shape || isBareDimension(dataset)) continue;
      const dimensions = at(dataset.path, () => this.attachedTo(dataset, shape.length));
      if (dimensions.length !== shape.length || !dimensions.every((each) => each !== undefined)) continue;
      this.byVariable.set(dataset, dimensions);
      const own = this.byScale.get(dataset);
      if (own && shape.length === (isCharacters(metadata) ? 2 : 1)) own.coordinate = {};
      // An unlimited dimension is as long as its longest variable.
      for (const [dim, dimension] of dimensions.entries())
        if (dimension.isUnlimited) dimension.length = Math.max(dimension.length, shape[dim]);
    }
  }

  private define(scale: Hdf5Object, { shape, maxshape }: Metadata): void {
    const isUnlimited = maxshape?.[0] === UNLIMITED;
    const name = scale.path.slice(scale.path.lastIndexOf("/") + 1);
    const dimension = { name, isUnlimited, length: isUnlimited ? 0 : (shape?.[0] ?? 0) };
    this.byScale.set(scale, dimension);
    this.byNumber.set(numbersIn(scale.attributes.get("_Netcdf4Dimid"))?.[0], dimension);
  }

  /** HDF5 lets nothing be attached to a scale, so one of several dimensions lists their numbers instead. */
  private attachedTo(variable: Hdf5Object, rank: number): (Dimension | undefined)[] {
    const { attributes } = variable;
    if (isScale(variable) && rank === 1) return [this.byScale.get(variable)];
    if (!attributes.has("DIMENSION_LIST"))
      return (
        numbersIn(attributes.get("_Netcdf4Coordinates"))?.map((number) => this.byNumber.get(number)) ?? []
      );
    return this.values.attributeLists(variable, "DIMENSION_LIST", (references) =>
      references.length < 8
        ? undefined
        : this.byScale.get(this.objects.byAddress.get(addressIn(references, 0))),
    );
  }
}
