import { type ComponentProps, memo } from 'react';
import { type Command, type CommandId, commands } from '../../shared/commands.ts';
import { IconButton } from '../ui/Button.tsx';
import { runCommand } from './registry.ts';

type Props = Omit<ComponentProps<typeof IconButton>, 'label'> & { command: CommandId; label?: string };

/** A click leaves the keyboard's focus with the photos. */
export const CommandButton = memo(function CommandButton({ command, ...rest }: Props) {
  const { label, key }: Command = commands[command];
  return (
    <IconButton
      label={label.replace('…', '')}
      shortcut={key}
      preventFocusOnPress
      onPress={() => runCommand(command)}
      {...rest}
    />
  );
});
