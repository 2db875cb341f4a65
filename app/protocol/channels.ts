// Kept apart from the contract, so that neither the preload script nor the page bundles its schemas.

export const REQUEST_CHANNEL = "kindling:request";
export const EVENT_CHANNEL = "kindling:event";

/** The most storages whose versions one request may ask for. */
export const MAX_WATCHED_STORAGES = 1024;
