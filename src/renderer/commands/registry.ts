import { useEffect, useLayoutEffect, useRef } from 'react';
import { type Command, type CommandId, commands } from '../../shared/commands.ts';
import { isInView, selectedIds } from '../navigation/selection.ts';
import type { MenuAction } from '../ui/Menu.tsx';
import { toastError } from '../ui/toast.tsx';

/** `ids` are the photos to act on: the selection, unless a menu was opened for others. */
export interface Handler {
  run(ids: number[]): unknown;
  /** While this is false, the command falls to the next handler. */
  when?(ids: number[]): boolean;
}

export type Handlers = Partial<Record<CommandId, Handler>>;

/** Nearest to the user first. */
const layers = ['overlay', 'view', 'app'] as const;
type Layer = (typeof layers)[number];

const registered = new Set<{ layer: Layer; handlers: { current: Handlers } }>();

export const anyPhotos = (ids: number[]): boolean => ids.length > 0;
export const onePhoto = (ids: number[]): boolean => ids.length === 1;

/** Answers commands while the component is mounted. A handler in `view` goes before one in `app`. */
export function useCommands(handlers: Handlers, layer: Layer = 'app'): void {
  const latest = useRef(handlers);
  useLayoutEffect(() => {
    latest.current = handlers;
  });
  useEffect(() => {
    const entry = { layer, handlers: latest };
    registered.add(entry);
    return () => void registered.delete(entry);
  }, [layer]);
}

function handlersOf(id: CommandId): Handler[] {
  return layers.flatMap((layer) =>
    [...registered].flatMap((entry) => (entry.layer === layer && entry.handlers.current[id]) || []),
  );
}

const handlerFor = (id: CommandId, ids: number[]) => handlersOf(id).find((handler) => handler.when?.(ids) ?? true);

/** Says whether a handler took the command. Photos that have left the view, as while a menu was open, are spared. */
export function runCommand(id: CommandId, asked = selectedIds()): boolean {
  const ids = asked.filter(isInView);
  if (ids.length === 0 && asked.length > 0) return false;
  const handler = handlerFor(id, ids);
  if (handler) (async () => handler.run(ids))().catch(toastError);
  return handler !== undefined;
}

/** A command as a menu item, or nothing where this host or view has no such command. */
export function commandItem(id: CommandId, ids = selectedIds()): MenuAction | undefined {
  if (handlersOf(id).length === 0) return undefined;
  const { label, key }: Command = commands[id];
  return { label, key, enabled: handlerFor(id, ids) !== undefined, run: () => runCommand(id, ids) };
}
