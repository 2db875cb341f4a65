import * as Menu from "@radix-ui/react-dropdown-menu";
import { GitCompareArrows } from "lucide-react";
import type { ReactNode } from "react";
import { visible } from "../../../app/protocol/plain-text.ts";
import { attempt, useWindow } from "../../state/store.ts";
import { Button } from "../../ui/button.tsx";
import { setComparison } from "../data-actions.ts";
import { compareWithChosen } from "../open-beside.ts";

const LABEL = "Compare with…";

/** Offers the other open data files. With none, it goes straight to the dialog. */
export function CompareMenu({ fileId }: { readonly fileId: number }): ReactNode {
  const others = useWindow(({ dataTabs }) => dataTabs).filter(({ file }) => file.fileId !== fileId);
  const choose = (): void => attempt(compareWithChosen(fileId));
  if (others.length === 0)
    return <Button icon={GitCompareArrows} label={LABEL} text={LABEL} onClick={choose} />;

  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className="button">
        <GitCompareArrows size={14} aria-hidden />
        {LABEL}
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Content className="action-menu" align="start" sideOffset={4}>
          {others.map(({ file }) => (
            <Menu.Item
              key={file.fileId}
              title={visible(file.path)}
              onSelect={() => setComparison(fileId, { otherId: file.fileId, swapped: false })}
            >
              {file.name} <span className="row-detail">{file.folder.name}</span>
            </Menu.Item>
          ))}
          <Menu.Separator />
          <Menu.Item onSelect={choose}>Another file…</Menu.Item>
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}
