/** Follows a pointer, inside the element or not, until its button is let go. */
export function drag(
  element: Element,
  start: PointerEvent,
  onMove: (event: PointerEvent) => void,
  onEnd?: () => void,
): void {
  const ended = new AbortController();
  element.setPointerCapture(start.pointerId);
  element.addEventListener("pointermove", (event) => onMove(event as PointerEvent), ended);
  const end = (): void => {
    ended.abort();
    onEnd?.();
  };
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"])
    element.addEventListener(type, end, ended);
}
