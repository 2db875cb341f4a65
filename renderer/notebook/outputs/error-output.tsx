import { Fragment, type ReactNode } from "react";
import type { Output, SourceLocation } from "../../../app/protocol/kernel.ts";
import { placeCaret } from "../../editor/models.ts";
import { focusCell } from "../../state/selection-actions.ts";
import { ProductChoices } from "./product-choices.tsx";
import { StyledText } from "./stream-output.tsx";

interface StackFrameProps {
  readonly notebookId: number;
  readonly text: string;
  readonly place: SourceLocation | undefined;
}

function StackFrame({ notebookId, text, place }: StackFrameProps): ReactNode {
  const cellId = place?.cellId;
  if (!place || cellId === undefined) return text;
  const jump = (): void => {
    focusCell(notebookId, cellId, "editor");
    placeCaret(notebookId, cellId, { lineNumber: place.line, column: place.column });
  };
  return (
    <>
      {/^\s*/.exec(text)![0]}
      <button type="button" title="Go to this line" onClick={jump}>
        {text.trimStart()}
      </button>
    </>
  );
}

interface ErrorOutputProps {
  readonly notebookId: number;
  readonly cellId: string;
  readonly error: Extract<Output, { kind: "error" }>;
}

export function ErrorOutput({ notebookId, cellId, error }: ErrorOutputProps): ReactNode {
  const { name, message, traceback, frames, ambiguousProduct } = error;
  return (
    <>
      <div className="output-text output-error" tabIndex={0}>
        <p>
          <strong>{name}:</strong> <StyledText text={message} />
        </p>
        {traceback.length > 0 && (
          <pre>
            {frames ? (
              traceback.map((text, index) => (
                <Fragment key={index}>
                  {index > 0 && "\n"}
                  <StackFrame notebookId={notebookId} text={text} place={frames[index]} />
                </Fragment>
              ))
            ) : (
              <StyledText text={traceback.join("\n")} />
            )}
          </pre>
        )}
      </div>
      {ambiguousProduct && (
        <ProductChoices notebookId={notebookId} cellId={cellId} product={ambiguousProduct} />
      )}
    </>
  );
}
