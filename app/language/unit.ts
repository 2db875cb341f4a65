import { PREFIX } from "./helpers.ts";

/** A cell shares its top-level names with the notebook. A file keeps them, bar its exports. */
export type UnitKind = "cell" | "file";

export type Namespace = Record<string, unknown>;

/** One `import ... from` or `export ... from`. Offsets are in the text that was linked. */
export interface ModuleRequest {
  readonly specifier: string;
  readonly attributes: Record<string, string>;
  readonly offset: number;
  /** The imports that code uses as values. Any other might be a type. */
  readonly required: readonly { readonly name: string; readonly offset: number }[];
  /** Only types use what it imports, so the module need not exist. */
  readonly typesOnly: boolean;
  readonly exportsAll: boolean;
}

/** A notebook's top-level name. Until it is declared, it stands for the global of that name. */
export interface Binding {
  value: unknown;
  readonly isDeclared: boolean;
  /** `typeof value`, without an error when there is no such name. */
  readonly type: string;
  /** Assigning either of these declares the name, so they can be targets in a destructuring pattern. */
  constant: unknown;
  variable: unknown;
  /** Declares a `var`, which keeps any value that it has. */
  hoist(): void;
  /** Declares an import, which follows the export. */
  follow(namespace: Namespace, name: string): void;
  /** Says that the present value is a function that a plain loop may call, for as long as `guard` agrees. */
  notePlain(guard: (avoided: readonly string[]) => boolean): void;
  /** Whether it still is, in a loop that assigns these names. */
  isPlain(avoided: readonly string[]): boolean;
}

/** What linked code asks of whoever runs it. */
export interface UnitHost {
  /** Resolves once the unit's requests have run. Each of `receivers` is given its request's namespace. */
  link(exports: Record<string, () => unknown>, receivers: ((namespace: Namespace) => void)[]): Promise<void>;
  import(specifier: unknown, options?: ImportCallOptions): Promise<unknown>;
  readonly meta: object;
}

export interface CellHost extends UnitHost {
  binding(name: string): Binding;
}

/** The parameter through which linked code reaches its host. */
export const HOST = `${PREFIX}host`;

export function bindingName(name: string): string {
  return `${PREFIX}$${name}`;
}

export function namespaceName(request: number): string {
  return `${PREFIX}import${request}`;
}
