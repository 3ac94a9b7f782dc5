import type { Traits } from '../../shared/contract/call.ts';
import type { CallName } from '../../shared/contract/index.ts';

/** The build copies these out of the contract, which the window never loads: zod would slow its launch. */
declare const CALL_TRAITS: Record<CallName, Traits>;

export const callTraits = CALL_TRAITS;
