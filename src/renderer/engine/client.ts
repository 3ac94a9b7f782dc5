import type { DesktopBridge } from '../../shared/bridge.ts';
import type { CallName, Client, EngineEvent, Output } from '../../shared/contract/index.ts';
import { type Outcome, unwrap } from '../../shared/errors.ts';
import { topics } from '../../shared/topics.ts';

/** Absent in a browser. */
export const desktop = (window as { tessera?: DesktopBridge }).tessera;

const UNREACHABLE = 'Tessera is not answering. If it was closed, start it again and open the address that it prints.';

function loopback(): Pick<DesktopBridge, 'call' | 'onEvent'> {
  const events = new EventSource('api/events');
  return {
    async call(name, input) {
      try {
        const headers = { 'content-type': 'application/json' };
        // A page is hidden while it closes, and what it sends then must outlive it.
        const keepalive = document.hidden && name === 'settings.set';
        const request = { method: 'POST', headers, keepalive, body: JSON.stringify(input) };
        return await (await fetch(`api/${name}`, request)).json();
      } catch {
        return { error: { code: 'engine-stopped', message: UNREACHABLE } };
      }
    },
    onEvent(listener) {
      const listening = new AbortController();
      events.addEventListener('message', ({ data }) => listener(JSON.parse(data) as EngineEvent), listening);
      // Events may have been missed while the stream was closed.
      const catchUp = () => listener({ type: 'changed', topics: [...topics] });
      events.addEventListener('error', () => events.addEventListener('open', catchUp, { once: true }), listening);
      return () => listening.abort();
    },
  };
}

const transport = desktop ?? loopback();

export const engine: Client = {
  call: async <Name extends CallName>(name: Name, input: unknown) =>
    unwrap((await transport.call(name, input)) as Outcome<Output<Name>>),
  onEvent: (listener) => transport.onEvent(listener),
};
