import { contextBridge, ipcRenderer, webUtils } from "electron";
import { DROP_CHANNEL, EVENT_CHANNEL, REQUEST_CHANNEL } from "../app/protocol/channels.ts";
import type { Bridge, WindowEvent } from "../app/protocol/ipc.ts";

const bridge: Bridge = {
  request: (name, payload) => ipcRenderer.invoke(REQUEST_CHANNEL, name, payload),
  onEvent(listener) {
    ipcRenderer.on(EVENT_CHANNEL, (_sender, event: WindowEvent) => listener(event));
  },
  openDropped: (files) =>
    ipcRenderer.invoke(
      DROP_CHANNEL,
      files.map((file) => webUtils.getPathForFile(file as File)),
    ),
};

contextBridge.exposeInMainWorld("kindling", bridge);
