import { type ReactNode, useLayoutEffect, useRef } from "react";
import { attempt } from "../../state/store.ts";

let typesetter: typeof import("./typeset.ts") | undefined;

/** Shows the TeX until KaTeX has loaded, which it does on first use. */
export function Maths({ tex, display }: { readonly tex: string; readonly display: boolean }): ReactNode {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const host = element.current!;
    if (typesetter) return typesetter.typeset(host, tex, display);
    host.textContent = tex;
    attempt(import("./typeset.ts").then((loaded) => (typesetter = loaded).typeset(host, tex, display)));
  }, [tex, display]);
  return <span ref={element} className={display ? "maths displayed" : "maths"} />;
}
