import { ListFilter } from 'lucide-react';
import type { Filter } from '../../../shared/contract/browse.ts';
import { Button } from '../../ui/Button.tsx';
import { Popover } from '../../ui/Menu.tsx';
import toolbar from '../Toolbar.module.css';
import { FilterForm } from './FilterForm.tsx';

export function Filters({ filter }: { filter: Filter }) {
  const trigger = (
    <Button variant="quiet" icon={ListFilter} aria-label="Filters">
      <span className={toolbar.roomy}>Filters</span>
    </Button>
  );
  return (
    <Popover label="Filters" trigger={trigger}>
      <FilterForm filter={filter} />
    </Popover>
  );
}
