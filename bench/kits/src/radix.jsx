import { Command } from "cmdk";
import dayjs from "dayjs";
import {
  AlertDialog,
  Checkbox,
  DropdownMenu,
  Label,
  Popover,
  RadioGroup,
  Select,
  Switch,
  Tabs,
  Toast,
} from "radix-ui";
import { useState } from "react";
import { DayPicker } from "react-day-picker";
import "react-day-picker/style.css";
import { mountProseMirror } from "./prosemirror.mjs";
import { page, store, toggled, toNumber, words } from "./store.mjs";
import { Editor, start } from "./with-react.jsx";

const button = "rounded-md border px-3 py-1.5 text-sm font-medium hover:bg-slate-100";
const input =
  "flex min-h-9 w-full items-center gap-1 rounded-md border px-3 py-1 text-left text-sm disabled:opacity-50 data-[placeholder]:text-slate-400";
const popup = "z-50 min-w-40 rounded-md border bg-white p-1 shadow-md";
const entry =
  "flex cursor-default gap-2 rounded px-2 py-1.5 text-sm outline-none data-[highlighted]:bg-slate-100 data-[selected=true]:bg-slate-100";
const panel = "rounded-xl border p-5 shadow-sm";

const Icon = ({ path }) => (
  <svg viewBox="0 0 16 16" className="size-4 fill-none stroke-current stroke-2" aria-hidden>
    <path d={path} />
  </svg>
);
const Tick = () => <Icon path="M3 8l3 4 7-8" />;
const Chevron = () => (
  <span className="ml-auto">
    <Icon path="M4 6l4 4 4-4" />
  </span>
);
const Badge = ({ children }) => (
  <span className="rounded-full bg-slate-100 px-2 py-0.5 text-xs font-semibold">{children}</span>
);
const Empty = ({ text }) => <div className="py-8 text-center text-sm text-slate-500">{text}</div>;
const Section = ({ title, children }) => (
  <div className={panel}>
    <div className="mb-3 font-semibold">{title}</div>
    {children}
  </div>
);

const Frame = ({ children }) => (
  <Toast.Provider duration={Infinity}>
    <div className="flex min-h-screen">
      <aside className="flex w-52 flex-col gap-2 border-r bg-slate-50 p-4">
        <b>{words.app}</b>
        {page.menu.map(({ label, href }) => (
          <a key={href} href={href}>
            {label}
          </a>
        ))}
      </aside>
      <main className="flex-1 space-y-5 p-6">
        <h1 className="text-2xl font-bold">{page.title}</h1>
        {children}
      </main>
    </div>
    <AlertDialog.Root open={!!store.asking} onOpenChange={() => store.cancel()}>
      <AlertDialog.Portal>
        <AlertDialog.Overlay className="fixed inset-0 bg-black/60" />
        <AlertDialog.Content className="fixed left-1/2 top-1/2 w-96 -translate-x-1/2 -translate-y-1/2 space-y-3 rounded-lg bg-white p-6">
          <AlertDialog.Title className="text-lg font-semibold">{words.question}</AlertDialog.Title>
          <AlertDialog.Description>
            {store.asking} {words.warning}
          </AlertDialog.Description>
          <div className="flex justify-end gap-2">
            <AlertDialog.Cancel className={button}>{words.cancel}</AlertDialog.Cancel>
            <AlertDialog.Action className={button} onClick={() => store.confirm()}>
              {words.confirm}
            </AlertDialog.Action>
          </div>
        </AlertDialog.Content>
      </AlertDialog.Portal>
    </AlertDialog.Root>
    <Toast.Root open={!!store.toast} className="rounded-md border bg-white p-4 shadow-lg">
      <Toast.Title>{store.toast}</Toast.Title>
    </Toast.Root>
    <Toast.Viewport className="fixed bottom-4 right-4" />
  </Toast.Provider>
);

const Stats = ({ items }) => (
  <div className="grid grid-cols-4 gap-4">
    {items.map(({ label, whole, fraction }) => (
      <div key={label} className={panel}>
        <div className="flex items-center justify-between pb-2">
          <div className="text-sm font-medium">{label}</div>
          <Icon path="M2 12l4-5 3 3 5-6" />
        </div>
        <div className="flex items-baseline">
          <span className="text-2xl font-bold">{whole}</span>
          {fraction && <span className="text-slate-500">{fraction}</span>}
        </div>
      </div>
    ))}
  </div>
);

const Details = ({ title, items }) => (
  <Section title={title}>
    {items.map(({ label, value }) => (
      <div key={label} className="flex justify-between border-t py-2">
        <span className="text-slate-500">{label}</span>
        <span>{value}</span>
      </div>
    ))}
  </Section>
);

const Covered = ({ title, text, cover }) => (
  <Section title={title}>
    <div className="relative p-4">
      <p>{text}</p>
      <div className="absolute inset-0 grid place-items-center bg-slate-100">{cover}</div>
    </div>
  </Section>
);

const RowMenu = ({ row, actions }) => (
  <DropdownMenu.Root>
    <DropdownMenu.Trigger className="p-2">
      <span className="sr-only">{words.more}</span>
      <Icon path="M2 8h2m3 0h2m3 0h2" />
    </DropdownMenu.Trigger>
    <DropdownMenu.Portal>
      <DropdownMenu.Content className={popup}>
        {actions.map((action) => (
          <DropdownMenu.Item
            key={action.id}
            className={entry}
            onSelect={() => store.act(action, row)}
          >
            {action.label}
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Portal>
  </DropdownMenu.Root>
);

const Table = ({ columns, rows, actions, empty }) => (
  <>
    <div className="overflow-auto rounded-md border">
      <table className="w-full text-left text-sm">
        <thead>
          <tr>
            {columns.map(({ key, label, sortable, count }) => (
              <th key={key} className="p-2 font-medium text-slate-500">
                {sortable ? (
                  <button className="flex items-center gap-1" onClick={() => store.flip()}>
                    {label}
                    <Chevron />
                  </button>
                ) : (
                  label
                )}{" "}
                {count > 0 && <Badge>{count}</Badge>}
              </th>
            ))}
            <th />
          </tr>
        </thead>
        <tbody>
          {store.sorted(rows).map((row) => (
            <tr key={row.id} className="border-t">
              {columns.map(({ key }) => (
                <td key={key} className="p-2">
                  {key === "status" ? <Badge>{row[key]}</Badge> : row[key]}
                </td>
              ))}
              <td>
                <RowMenu row={row} actions={actions} />
              </td>
            </tr>
          ))}
          {!rows.length && (
            <tr className="border-t">
              <td colSpan={columns.length + 1} className="h-24 text-center">
                {empty}
              </td>
            </tr>
          )}
        </tbody>
      </table>
    </div>
    <div className="flex justify-end gap-2 py-4">
      {["Previous", "Next"].map((label) => (
        <button key={label} disabled className={`${button} opacity-50`}>
          {label}
        </button>
      ))}
    </div>
  </>
);

const TabbedTables = ({ tabs }) => (
  <Tabs.Root defaultValue={tabs[0].label}>
    <Tabs.List className="mb-3 inline-flex rounded-lg bg-slate-100 p-1">
      {tabs.map(({ label }) => (
        <Tabs.Trigger
          key={label}
          value={label}
          className="rounded-md px-3 py-1 text-sm data-[state=active]:bg-white"
        >
          {label}
        </Tabs.Trigger>
      ))}
    </Tabs.List>
    {tabs.map(({ label, table }) => (
      <Tabs.Content key={label} value={label}>
        <Table {...table} />
      </Tabs.Content>
    ))}
  </Tabs.Root>
);

const List = ({ title, items, empty }) => (
  <Section title={title}>
    <div className="space-y-3">
      {items.map(({ name, detail, status }) => (
        <div key={name} className="flex items-center gap-4">
          <span className="grid size-9 place-items-center rounded-full bg-slate-100">
            {name[0]}
          </span>
          <div className="flex-1">
            <p className="text-sm font-medium">{name}</p>
            <p className="text-sm text-slate-500">{detail}</p>
          </div>
          <Badge>{status}</Badge>
        </div>
      ))}
      {!items.length && <Empty text={empty} />}
    </div>
  </Section>
);

const Cards = ({ title, items, action, empty }) => (
  <>
    <h2 className="text-lg font-semibold">{title}</h2>
    {items.length ? (
      <div className="grid grid-cols-3 gap-4">
        {items.map((item) => (
          <div key={item.name} className={panel}>
            <div className="font-semibold">{item.name}</div>
            <div className="text-sm text-slate-500">{item.detail}</div>
            <div className="mt-4 flex items-center justify-between">
              <Badge>{item.status}</Badge>
              <button className={button} onClick={() => store.follow(item)}>
                {action}
              </button>
            </div>
          </div>
        ))}
      </div>
    ) : (
      <Empty text={empty} />
    )}
  </>
);

const Grid = ({ title, columns, rows, empty }) => (
  <Section title={title}>
    <div className="divide-y text-sm">
      <div className="grid grid-cols-4 py-2 text-xs font-semibold uppercase text-slate-500">
        {columns.map(({ key, label }) => (
          <div key={key}>{label}</div>
        ))}
      </div>
      {rows.map((row) => (
        <div key={row.id} className="grid grid-cols-4 py-2">
          {columns.map(({ key }) => (
            <div key={key}>{row[key]}</div>
          ))}
        </div>
      ))}
      {!rows.length && <Empty text={empty} />}
    </div>
  </Section>
);

/** A button that shows the value, and opens what `children` draws to pick another. */
function Picker({ name, prompt, role, children }) {
  const [open, setOpen] = useState(false);
  const pick = (value) => {
    store.set(name, value);
    setOpen(false);
  };
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger id={name} role={role} className={input}>
        {store.values[name] || <span className="text-slate-400">{prompt}</span>}
        <Chevron />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content align="start" className={popup}>
          {children(pick)}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

function Control(field) {
  const { kind, name, options, prompt } = field;
  const value = store.values[name];
  const set = (next) => store.set(name, next);
  const bound = { id: name, className: input, value, onChange: (event) => set(event.target.value) };
  switch (kind) {
    case "text":
    case "legend":
      return <input placeholder={prompt} disabled={field.disabled} {...bound} />;
    case "textarea":
      return <textarea {...bound} />;
    case "number":
      return (
        <input
          id={name}
          className={input}
          type="number"
          step={field.step}
          defaultValue={field.value}
          onChange={(event) => set(toNumber(event.target.value))}
        />
      );
    case "select":
      return (
        <Select.Root value={value} onValueChange={set}>
          <Select.Trigger id={name} className={input}>
            <Select.Value placeholder={prompt} />
            <Chevron />
          </Select.Trigger>
          <Select.Portal>
            <Select.Content position="popper" className={popup}>
              <Select.Viewport>
                {options.map((option) => (
                  <Select.Item key={option} value={option} className={entry}>
                    <Select.ItemText>{option}</Select.ItemText>
                    <Select.ItemIndicator>
                      <Tick />
                    </Select.ItemIndicator>
                  </Select.Item>
                ))}
              </Select.Viewport>
            </Select.Content>
          </Select.Portal>
        </Select.Root>
      );
    case "multi":
      return (
        <DropdownMenu.Root>
          <DropdownMenu.Trigger id={name} className={input}>
            {value.length ? (
              value.map((option) => <Badge key={option}>{option}</Badge>)
            ) : (
              <span className="text-slate-400">{prompt}</span>
            )}
            <Chevron />
          </DropdownMenu.Trigger>
          <DropdownMenu.Portal>
            <DropdownMenu.Content align="start" className={popup}>
              {options.map((option) => (
                <DropdownMenu.CheckboxItem
                  key={option}
                  className={entry}
                  checked={value.includes(option)}
                  onCheckedChange={() => set(toggled(value, option))}
                >
                  {option}
                  <DropdownMenu.ItemIndicator>
                    <Tick />
                  </DropdownMenu.ItemIndicator>
                </DropdownMenu.CheckboxItem>
              ))}
            </DropdownMenu.Content>
          </DropdownMenu.Portal>
        </DropdownMenu.Root>
      );
    case "autocomplete":
      return (
        <Picker {...field} role="combobox">
          {(pick) => (
            <Command>
              <Command.Input placeholder={prompt} className={input} />
              <Command.List>
                {options.map((option) => (
                  <Command.Item key={option} className={entry} onSelect={() => pick(option)}>
                    {option}
                  </Command.Item>
                ))}
              </Command.List>
            </Command>
          )}
        </Picker>
      );
    case "date": {
      const date = value ? dayjs(value).toDate() : undefined;
      return (
        <Picker {...field}>
          {(pick) => (
            <DayPicker
              mode="single"
              required
              selected={date}
              defaultMonth={date}
              onSelect={(day) => pick(dayjs(day).format("YYYY-MM-DD"))}
            />
          )}
        </Picker>
      );
    }
    case "radio":
      return (
        <RadioGroup.Root id={name} value={value} onValueChange={set} className="flex gap-4">
          {options.map((option) => (
            <div key={option} className="flex items-center gap-2">
              <RadioGroup.Item
                id={option}
                value={option}
                className="grid size-4 place-items-center rounded-full border border-slate-900"
              >
                <RadioGroup.Indicator className="size-2 rounded-full bg-slate-900" />
              </RadioGroup.Item>
              <Label.Root htmlFor={option}>{option}</Label.Root>
            </div>
          ))}
        </RadioGroup.Root>
      );
    case "switch":
      return (
        <Switch.Root
          id={name}
          checked={value}
          onCheckedChange={set}
          className="h-5 w-9 rounded-full bg-slate-300 data-[state=checked]:bg-slate-900"
        >
          <Switch.Thumb className="block size-4 translate-x-0.5 rounded-full bg-white data-[state=checked]:translate-x-4" />
        </Switch.Root>
      );
    case "checkbox":
      return (
        <Checkbox.Root
          id={name}
          checked={value}
          onCheckedChange={set}
          className="size-4 rounded-sm border border-slate-900"
        >
          <Checkbox.Indicator>
            <Tick />
          </Checkbox.Indicator>
        </Checkbox.Root>
      );
    case "upload":
      return (
        <input
          id={name}
          className={input}
          type="file"
          onChange={(event) => set(event.target.files[0].name)}
        />
      );
    case "rich":
      return <Editor mount={mountProseMirror} field={field} />;
  }
}

function Field(field) {
  const control = <Control {...field} />;
  if (field.kind === "legend")
    return (
      <fieldset>
        <legend className="text-sm font-medium">{field.label}</legend>
        {control}
      </fieldset>
    );
  const label = (
    <Label.Root htmlFor={field.name} className="text-sm font-medium">
      {field.label}
      {field.link && (
        <a href="/terms" className="underline">
          {field.link}
        </a>
      )}
    </Label.Root>
  );
  return typeof field.value === "boolean" ? (
    <div className="flex items-center gap-2">
      {control}
      {label}
    </div>
  ) : (
    <div className="grid gap-1">
      {label}
      {control}
    </div>
  );
}

const Form = ({ fields }) => (
  <form className="max-w-xl space-y-4" onSubmit={(event) => store.save(event)}>
    {fields.map((field) => (
      <Field key={field.name} {...field} />
    ))}
    <button className={button}>{words.save}</button>
  </form>
);

start(Frame, {
  stats: Stats,
  details: Details,
  covered: Covered,
  tabs: TabbedTables,
  list: List,
  cards: Cards,
  grid: Grid,
  form: Form,
});
