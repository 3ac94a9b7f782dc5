import type { DesktopBridge } from './bridge.ts';

/** The bridge's methods that Electron's main process answers, each on the channel of its own name. */
export const requestChannels = [
  'call',
  'showMenu',
  'chooseFolder',
  'chooseFile',
  'showInFolder',
  'openWithDefaultApp',
  'copyToClipboard',
  'startDrag',
] as const satisfies (keyof DesktopBridge)[];

export type Requests = Pick<DesktopBridge, (typeof requestChannels)[number]>;

/** What the main process sends unasked, by channel. */
export type Pushes = { [Channel in 'onEvent' | 'onCommand']: Parameters<Parameters<DesktopBridge[Channel]>[0]>[0] };
