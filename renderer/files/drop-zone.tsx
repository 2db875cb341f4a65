import { FileInput } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { showOpened } from "../documents/open-tabs.ts";
import { valueOf } from "../../app/protocol/failure.ts";
import { attempt } from "../state/store.ts";
import { listen } from "../ui/listen.ts";
import "./drop-zone.css";

/** Takes files that are dropped anywhere on the window, and says so while they are dragged over it. */
export function DropZone(): ReactNode {
  const [isShown, setShown] = useState(false);
  useEffect(() => {
    const onDrag = (event: DragEvent): void => {
      const { type, dataTransfer, relatedTarget } = event;
      if (!dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      // An editor would take the drop for text.
      event.stopPropagation();
      setShown(type === "dragleave" ? relatedTarget !== null : type !== "drop");
      if (type === "drop")
        attempt(
          window.kindling
            .openDropped([...dataTransfer.files])
            .then(valueOf)
            .then(showOpened),
        );
    };
    const listeners = { dragenter: onDrag, dragover: onDrag, dragleave: onDrag, drop: onDrag };
    return listen(window, listeners, { capture: true });
  }, []);

  return (
    isShown && (
      <div role="status" className="drop-zone">
        <div>
          <FileInput size={32} strokeWidth={1.25} aria-hidden />
          <h2>Drop to open</h2>
          <p>Arrays, checkpoints, tables, images, folders and notebooks</p>
        </div>
      </div>
    )
  );
}
