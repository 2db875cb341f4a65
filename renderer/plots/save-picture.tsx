import { ImageDown } from "lucide-react";
import type { ReactNode } from "react";
import type { Figure } from "../../app/protocol/figure.ts";
import { request } from "../state/bridge.ts";
import { attempt, useWindow } from "../state/store.ts";
import { Button } from "../ui/button.tsx";

async function save(figure: Figure): Promise<void> {
  const png = await request("plot/picture", { figure, zoom: 2 });
  await request("export/picture", {
    tabId: useWindow.getState().activeId,
    title: figure.title || "plot",
    png: Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0)),
  });
}

export function SavePicture({ figure }: { readonly figure: Figure }): ReactNode {
  return <Button icon={ImageDown} label="Export as PNG" onClick={() => attempt(save(figure))} />;
}
