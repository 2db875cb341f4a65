import { CircleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { visible } from "../../app/protocol/plain-text.ts";
import { dismissProblem, useWindow } from "../state/store.ts";
import { Button } from "../ui/button.tsx";

export function Problems(): ReactNode {
  return useWindow(({ problems }) => problems).map((message) => (
    <div key={message} role="alert" className="banner danger">
      <CircleAlert size={14} aria-hidden />
      <p>{visible(message)}</p>
      <Button icon={X} label="Dismiss" onClick={() => dismissProblem(message)} />
    </div>
  ));
}
