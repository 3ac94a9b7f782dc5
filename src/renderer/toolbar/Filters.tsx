import { ListFilter } from 'lucide-react';
import { ToggleButton, ToggleButtonGroup } from 'react-aria-components';
import type { Filter } from '../../shared/contract/browse.ts';
import type { Subfolder } from '../../shared/contract/folders.ts';
import { type FileType, kindOfType } from '../../shared/fileTypes.ts';
import { flatten } from '../../shared/trees.ts';
import { useCall } from '../engine/queries.ts';
import { changeFilter } from '../navigation/navigation.ts';
import { Button } from '../ui/Button.tsx';
import { Field, Select, Switch } from '../ui/controls.tsx';
import { typeNames } from '../ui/format.ts';
import { Popover } from '../ui/Menu.tsx';
import { Stars } from '../ui/Stars.tsx';
import { DateFields } from './DateFields.tsx';
import styles from './Toolbar.module.css';

function FolderField({ folder }: Pick<Filter, 'folder'>) {
  const roots = useCall('folders.list', {}).data ?? [];
  const options = roots.flatMap((root) =>
    flatten<Subfolder>([root]).map(({ name, subpath }) => ({
      value: JSON.stringify({ id: root.id, subpath }),
      label: '\u2003'.repeat(subpath ? subpath.split('/').length : 0) + name,
    })),
  );
  return (
    <Select
      label="Folder"
      options={[{ value: '', label: 'Any folder' }, ...options]}
      value={folder ? JSON.stringify({ id: folder.id, subpath: folder.subpath ?? '' }) : ''}
      onChange={(value) => changeFilter({ folder: value ? JSON.parse(value) : undefined })}
    />
  );
}

export function Filters({ filter }: { filter: Filter }) {
  const trigger = (
    <Button variant="quiet" icon={ListFilter} aria-label="Filters">
      <span className={styles.roomy}>Filters</span>
    </Button>
  );
  return (
    <Popover label="Filters" trigger={trigger}>
      <DateFields filter={filter} />
      <Field label="Rated at least">
        <Stars
          label="Rated at least"
          value={filter.minRating ?? 0}
          onChange={(rating) => changeFilter({ minRating: rating || undefined })}
        />
      </Field>
      <Select
        label="Kind"
        options={[
          { value: '', label: 'Photos and videos' },
          { value: 'photo', label: 'Photos' },
          { value: 'video', label: 'Videos' },
        ]}
        value={filter.kind ?? ''}
        onChange={(kind) => changeFilter({ kind: (kind || undefined) as Filter['kind'], types: undefined })}
      />
      <Field label="File type">
        <ToggleButtonGroup
          aria-label="File type"
          className={styles.types}
          selectionMode="multiple"
          selectedKeys={filter.types ?? []}
          onSelectionChange={(types) => changeFilter({ types: types.size ? ([...types] as FileType[]) : undefined })}
        >
          {Object.entries(typeNames)
            .filter(([type]) => kindOfType[type as FileType] === (filter.kind ?? 'photo'))
            .map(([type, name]) => (
              <ToggleButton key={type} id={type}>
                {name}
              </ToggleButton>
            ))}
        </ToggleButtonGroup>
      </Field>
      <FolderField folder={filter.folder} />
      <Switch isSelected={filter.favourite === true} onChange={(on) => changeFilter({ favourite: on || undefined })}>
        Favourites only
      </Switch>
    </Popover>
  );
}
