import { createContext } from "react";

/** Whether the tab has too little height left for a list above its inspector. */
export const CrowdedContext = createContext(false);
