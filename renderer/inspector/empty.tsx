import { Grid3x3 } from "lucide-react";
import type { ReactNode } from "react";

export function Empty({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <div className="inspector-empty">
      <Grid3x3 size={28} strokeWidth={1.25} aria-hidden />
      <p>{children}</p>
    </div>
  );
}
