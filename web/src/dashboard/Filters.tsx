import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { capitalised } from "../format";
import type { GroupNames } from "../report";
import { changed, filterNames, go, parameter } from "./address";
import { countedOptions, DateSetting, type Options, Select, Setting } from "./Fields";
import { ClearFilters } from "./States";
import type { PageProps, Store } from "./types";

export function chosenGroup(store: Store): GroupNames & { name: string } {
  const name = parameter("group") || store.default_group;
  return store.groups.find((group) => group.name === name) ?? { name, treated: name, control: "the rest" };
}

function GroupFilter({ store }: PageProps): JSX.Element {
  const options = store.groups.flatMap(({ name, treated }): Options => [
    [`${name} treated`, capitalised(treated)],
    [`${name} control`, `All but ${treated}`],
  ]);
  const choose = (value: string): void => {
    const [group = "", only = ""] = value.split(" ");
    go(changed({ group, only }));
  };
  const value = parameter("only") && `${chosenGroup(store).name} ${parameter("only")}`;
  return <Select label="Group" options={[["", "All threads"], ...options]} value={value} onChange={choose} />;
}

export function Filters({ store }: PageProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const active = filterNames.filter((name) => name !== "group" && parameter(name)).length;
  return (
    <aside class="filters" aria-label="Filters">
      <button type="button" class="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        Filters{active > 0 && ` (${active})`}
      </button>
      <div class="fields">
        {(store.sources.length > 1 || parameter("source")) && (
          <Setting name="source" label="Source" options={countedOptions("All sources", store.sources)} />
        )}
        {(store.categories.length > 1 || parameter("category")) && (
          <Setting
            name="category"
            label="Category"
            options={countedOptions("All categories", store.categories)}
          />
        )}
        <Setting name="family" label="Error" options={countedOptions("Any or none", store.families)} />
        <GroupFilter store={store} />
        <DateSetting name="since" />
        <DateSetting name="until" />
        <ClearFilters />
      </div>
    </aside>
  );
}
