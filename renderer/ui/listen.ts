type Events = GlobalEventHandlersEventMap;

/** Adds a listener for each type of event, and returns the function that removes them all, as an effect does. */
export function listen(
  target: EventTarget,
  listeners: { readonly [Type in keyof Events]?: (event: Events[Type]) => unknown },
  options?: AddEventListenerOptions,
): () => void {
  const listening = new AbortController();
  for (const [type, listener] of Object.entries(listeners))
    target.addEventListener(type, listener as EventListener, { ...options, signal: listening.signal });
  return () => listening.abort();
}

/** Follows a pointer, inside the element or not, until its button is let go. */
export function drag(
  element: Element,
  start: PointerEvent,
  onMove: (event: PointerEvent) => void,
  onEnd?: () => void,
): void {
  const end = (): void => {
    stop();
    onEnd?.();
  };
  element.setPointerCapture(start.pointerId);
  const stop = listen(element, {
    pointermove: onMove,
    pointerup: end,
    pointercancel: end,
    lostpointercapture: end,
  });
}
