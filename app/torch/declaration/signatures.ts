// The types that follow from a declaration.
import type { Tensor } from "../tensor.ts";
import type { NamedResults, Results } from "./delivery.ts";
import type { Parameter } from "./parameters.ts";

export type ParameterList = readonly Parameter[];

type Given<Item extends Parameter> = Exclude<Item["given"], undefined>;

/** What `run` receives. */
export type Values<List extends ParameterList> = {
  -readonly [Index in keyof List]: List[Index] extends Parameter<string, unknown, infer Value>
    ? Value
    : never;
};

type Named<Item extends Parameter> = {
  [Each in Item as Each["arity"] extends "optional" ? never : Each["name"]]: Given<Each>;
} & {
  [Each in Item as Each["arity"] extends "optional" ? Each["name"] : never]?: Given<Each>;
};

type ByName<List extends ParameterList, Extra> = List[number]["arity"] extends "optional"
  ? [options?: Named<List[number]> & Extra]
  : [options: Named<List[number]> & Extra];

/** Any number of parameters by position, then the rest by name. */
export type Arguments<List extends ParameterList, Extra = unknown> = List extends readonly [
  infer First extends Parameter,
  ...infer Rest extends ParameterList,
]
  ? | [Given<First>, ...Arguments<Rest, Extra>]
    | ByName<List, Extra>
    | (First["arity"] extends "variadic" ? Spread<Given<First>, Named<Rest[number]> & Extra> : never)
  : [options?: Extra & object];

type Spread<Items, Options> = Items extends readonly (infer Item)[] ? Item[] | [...Item[], Options] : never;

export type Without<List extends ParameterList, Name> = List extends readonly [
  infer First extends Parameter,
  ...infer Rest extends ParameterList,
]
  ? First["name"] extends Name
    ? Rest
    : [First, ...Without<Rest, Name>]
  : [];

export interface Out {
  /** Where to write the result. An empty tensor is resized to fit. */
  out?: Tensor | readonly Tensor[];
}

export type Form = "function" | "method" | "inPlace";

/** What the type checker knows of one declaration. */
export interface Signature<
  List extends ParameterList = ParameterList,
  Result = unknown,
  Offered extends Form = Form,
  Receiver = unknown,
> {
  readonly forms: readonly Offered[];
  readonly parameters: List;
  readonly receiver?: Receiver;
  readonly run: (...values: never) => Result;
  readonly check?: (...values: never) => ((result: Tensor) => void) | undefined;
  /** Runs a call that has tracked arguments. */
  readonly record: (values: unknown[]) => unknown;
}

/** A result, with each tensor in it given the type `As`. */
type Retyped<Result, As> = Result extends Tensor
  ? As
  : Result extends NamedResults<infer Fields>
    ? Results<Fields, As>
    : Result extends Tensor[]
      ? As[]
      : Result;

type FormOf<Each, Name extends Form, As> =
  Each extends Signature<infer List, infer Result, Form, infer Receiver>
    ? {
        function: (...args: Arguments<List, Out>) => Retyped<Result, As>;
        method: (...args: Arguments<Without<List, Receiver>, Out>) => Retyped<Result, As>;
        inPlace: (...args: Arguments<Without<List, Receiver>>) => As;
      }[Name]
    : never;

/** One form of an operation, with an overload for each signature. */
export type Callable<Signatures, Name extends Form, As> = Signatures extends readonly [
  infer First,
  ...infer Rest,
]
  ? FormOf<First, Name, As> & Callable<Rest, Name, As>
  : unknown;

type Declared = Readonly<Record<string, { readonly signatures: readonly Signature[] }>>;

type FormsOf<All extends Declared, Name extends Form, As, Suffix extends string = ""> = {
  [
    Key in keyof All as Name extends All[Key]["signatures"][number]["forms"][number]
      ? Suffix extends ""
        ? Key
        : `${Key & string}${Suffix}`
      : never
  ]: Callable<All[Key]["signatures"], Name, As>;
};

export type FunctionsOf<All extends Declared, As> = FormsOf<All, "function", As>;
export type MethodsOf<All extends Declared, As> = FormsOf<All, "method", As> &
  FormsOf<All, "inPlace", As, "_">;
