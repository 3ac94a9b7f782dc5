import { CircleHelp, type LucideIcon, ThumbsDown, ThumbsUp } from 'lucide-react';
import type { CommandId } from '../../../shared/commands.ts';
import type { Handler, Handlers } from '../../commands/registry.ts';
import { type GroupName, groupNames } from '../query/groups.ts';

export const groupInfo = {
  like: { label: 'More like', icon: ThumbsUp, command: 'moreLike', hint: 'Drop what you are looking for' },
  unlike: { label: 'Less like', icon: ThumbsDown, command: 'lessLike', hint: 'Drop what you don’t want' },
  neutral: {
    label: 'Not sure',
    icon: CircleHelp,
    command: 'notSure',
    hint: 'Drop borderline photos, to play down what they share',
  },
} as const satisfies Record<GroupName, { label: string; icon: LucideIcon; command: CommandId; hint: string }>;

/** Handlers for the three commands that put something in a group. */
export const groupHandlers = (make: (group: GroupName) => Handler): Handlers =>
  Object.fromEntries(groupNames.map((group) => [groupInfo[group].command, make(group)]));
