import { lazy, type ReactNode, Suspense, useState } from "react";
import { useManual } from "../state/manual.ts";

const Manual = lazy(() => import("./manual.tsx"));

/** The pages and the search are loaded when the manual is first opened, and add nothing to the app's start. */
export function LazyManual(): ReactNode {
  const isOpen = useManual((manual) => manual.isOpen);
  const [wasOpened, setWasOpened] = useState(false);
  if (isOpen && !wasOpened) setWasOpened(true);
  return <Suspense>{wasOpened && <Manual />}</Suspense>;
}
