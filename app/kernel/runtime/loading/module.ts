import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import type { ModuleRequest, Namespace, UnitHost } from "../../../language/unit.ts";
import { catchPlainBrackets } from "../../../torch/indexing/plain-brackets.ts";
import { blame } from "../errors/stack.ts";
import type { Unit } from "./compile.ts";
import { isKindlingFile, resolveImport } from "./resolve-import.ts";

/** Gives the one module for a file, compiling it if need be. */
type LoadFile = (url: URL) => Module;

interface Dependency {
  readonly request: ModuleRequest;
  readonly url: URL;
  /** Absent for what Node loads. */
  readonly module?: Module;
  receive(namespace: Namespace): void;
}

function importWithNode(specifier: string, url: URL, options?: ImportCallOptions): Promise<Namespace> {
  // The user's own JavaScript may well index tensors.
  if (/^(?:\.|\/|file:).*\.[cm]?js$/.test(specifier)) catchPlainBrackets({ besideCompiledCode: true });
  return import(/* @vite-ignore */ url.href, options) as Promise<Namespace>;
}

/**
 * A cell or a file in the graph of imports. As in JavaScript, the whole graph is connected before any of it
 * runs, so that modules in a cycle can call each other's hoisted functions.
 */
export class Module {
  readonly namespace = Object.create(null, { [Symbol.toStringTag]: { value: "Module" } }) as Namespace;
  readonly unit: Unit;
  /** Whether its body has run to the end. */
  isComplete = false;
  readonly #url: URL;
  readonly #load: LoadFile;
  readonly #dependencies: Dependency[] = [];
  readonly #body: Promise<[unknown] | undefined>;
  #receivers: Dependency["receive"][] = [];
  #proceed = (): void => {};
  #connection?: { error?: unknown };
  #evaluation?: Promise<[unknown] | undefined>;
  #waitingFor?: Module;

  /** The body runs as far as its call of `link`, and waits there. A cell's `url` is its folder's. */
  constructor(unit: Unit, url: URL, load: LoadFile, extras: object = {}) {
    this.unit = unit;
    this.#url = url;
    this.#load = load;
    const path = fileURLToPath(url);
    const place =
      unit.source.kind === "file"
        ? { filename: path, dirname: dirname(path) }
        : { dirname: dirname(`${path}.`) };
    const host: UnitHost = {
      ...extras,
      meta: { url: url.href, ...place },
      link: (exports, receivers) => {
        for (const name of Object.keys(exports).sort()) this.#export(name, exports[name]);
        this.#receivers = receivers;
        return new Promise((resolve) => (this.#proceed = resolve));
      },
      import: (specifier, options) => this.#import(String(specifier), options),
    };
    this.#body = unit.start(host);
  }

  /** The files that it imports statically. */
  get imports(): Module[] {
    return this.#dependencies.flatMap(({ module }) => module ?? []);
  }

  /** Runs its imports and then its body, once. */
  async run(): Promise<[unknown] | undefined> {
    this.#connect();
    return (this.#evaluation ??= Promise.resolve().then(() => this.#evaluate()));
  }

  async #import(specifier: string, options?: ImportCallOptions): Promise<Namespace> {
    const url = resolveImport(specifier, this.#url);
    if (!isKindlingFile(url)) return await importWithNode(specifier, url, options);
    const module = this.#load(url);
    await module.run();
    return module.namespace;
  }

  #export(name: string, get: () => unknown): void {
    if (!(name in this.namespace)) Object.defineProperty(this.namespace, name, { get, enumerable: true });
  }

  #connect(): void {
    if (this.#connection) {
      if ("error" in this.#connection) throw this.#connection.error;
      return;
    }
    this.#connection = {};
    try {
      this.unit.requests.forEach((request, i) => this.#connectRequest(request, this.#receivers[i]));
    } catch (error) {
      throw (this.#connection.error = error);
    }
  }

  #connectRequest(request: ModuleRequest, receiver: Dependency["receive"]): void {
    const receive = (namespace: Namespace): void => {
      receiver(namespace);
      if (!request.exportsAll) return;
      for (const name of Object.getOwnPropertyNames(namespace)) {
        if (name !== "default") this.#export(name, () => namespace[name]);
      }
    };
    let url: URL;
    try {
      url = resolveImport(request.specifier, this.#url);
    } catch (error) {
      if (request.typesOnly) return receive({});
      throw blame(error, this.unit.source, request.offset);
    }
    const module = isKindlingFile(url) ? this.#load(url) : undefined;
    this.#dependencies.push({ request, url, module, receive });
    if (module) {
      module.#connect();
      receive(module.namespace);
    } else if (url.protocol === "node:") {
      // Node's own modules have no effects to keep in order, so a cycle may use them from the start.
      const exports = process.getBuiltinModule(url.href);
      if (exports) receiver(Object.create(exports, { default: { value: exports } }) as Namespace);
    }
  }

  async #evaluate(): Promise<[unknown] | undefined> {
    for (const dependency of this.#dependencies) {
      const { request, module } = dependency;
      const namespace = module ? await this.#waitFor(module) : await this.#importExternal(dependency);
      dependency.receive(namespace);
      const missing = request.required.find(({ name }) => !(name in namespace));
      // A module that is still running, in a cycle, may yet pass on a package's exports.
      if (missing && (!module || module.isComplete)) {
        const error = new SyntaxError(`"${request.specifier}" has no export named ${missing.name}`);
        throw blame(error, this.unit.source, missing.offset);
      }
    }
    this.#proceed();
    const result = await this.#body;
    this.isComplete = true;
    return result;
  }

  /** Does not wait for a module that is itself waiting for this one. */
  async #waitFor(module: Module): Promise<Namespace> {
    for (let other: Module | undefined = module; other; other = other.#waitingFor) {
      if (other === this) return module.namespace;
    }
    this.#waitingFor = module;
    await module.run();
    this.#waitingFor = undefined;
    return module.namespace;
  }

  async #importExternal({ request, url }: Dependency): Promise<Namespace> {
    try {
      return await importWithNode(request.specifier, url, { with: request.attributes });
    } catch (error) {
      throw blame(error, this.unit.source, request.offset);
    }
  }
}
