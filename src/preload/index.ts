import { contextBridge, type IpcRendererEvent, ipcRenderer, webUtils } from 'electron';
import type { DesktopBridge } from '../shared/bridge.ts';
import { type Pushes, type Requests, requestChannels } from '../shared/ipc.ts';

const subscription =
  <Channel extends keyof Pushes>(channel: Channel) =>
  (listener: (value: Pushes[Channel]) => void) => {
    // The event itself stays here: it would hand the page all of ipcRenderer.
    const forward = (_event: IpcRendererEvent, value: Pushes[Channel]) => listener(value);
    ipcRenderer.on(channel, forward);
    return () => void ipcRenderer.off(channel, forward);
  };

const requests = Object.fromEntries(
  requestChannels.map((channel) => [channel, (...args: unknown[]) => ipcRenderer.invoke(channel, ...args)]),
) as unknown as Requests;

contextBridge.exposeInMainWorld('tessera', {
  ...requests,
  onEvent: subscription('onEvent'),
  onCommand: subscription('onCommand'),
  pathOf: (file) => webUtils.getPathForFile(file),
} satisfies DesktopBridge);
