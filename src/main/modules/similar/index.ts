// Finds photos by one example, by groups of examples, or by a phrase.
import type { Module } from '../module.ts';
import { classicDescribers } from './describers.ts';

export const similar = {
  handlers: async () => (await import('./handlers.ts')).similarHandlers,
  describers: classicDescribers,
} satisfies Module;
