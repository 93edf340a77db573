import * as C from "@chakra-ui/react";
import { useEffect, useMemo } from "react";
import { mountProseMirror } from "./prosemirror.mjs";
import { page, store, toNumber, words } from "./store.mjs";
import { Editor, start } from "./with-react.jsx";

const toaster = C.createToaster({ placement: "bottom-end" });

function Frame({ children }) {
  useEffect(() => {
    if (store.toast)
      queueMicrotask(() => toaster.success({ title: store.toast, duration: Infinity }));
  }, [store.toast]);
  return (
    <C.ChakraProvider value={C.defaultSystem}>
      <C.HStack gap="6" px="8" py="4" bg="bg.muted">
        <C.Text fontWeight="bold">{words.app}</C.Text>
        {page.menu.map(({ label, href }) => (
          <C.Link key={href} href={href}>
            {label}
          </C.Link>
        ))}
      </C.HStack>
      <C.Container py="6">
        <C.Stack gap="6">
          <C.Heading size="2xl">{page.title}</C.Heading>
          {children}
        </C.Stack>
      </C.Container>
      <C.Dialog.Root role="alertdialog" open={!!store.asking} onOpenChange={() => store.cancel()}>
        <C.Portal>
          <C.Dialog.Backdrop />
          <C.Dialog.Positioner>
            <C.Dialog.Content>
              <C.Dialog.Header>
                <C.Dialog.Title>{words.question}</C.Dialog.Title>
              </C.Dialog.Header>
              <C.Dialog.Body>
                {store.asking} {words.warning}
              </C.Dialog.Body>
              <C.Dialog.Footer>
                <C.Dialog.ActionTrigger asChild>
                  <C.Button variant="outline">{words.cancel}</C.Button>
                </C.Dialog.ActionTrigger>
                <C.Button colorPalette="red" onClick={() => store.confirm()}>
                  {words.confirm}
                </C.Button>
              </C.Dialog.Footer>
            </C.Dialog.Content>
          </C.Dialog.Positioner>
        </C.Portal>
      </C.Dialog.Root>
      <C.Portal>
        <C.Toaster toaster={toaster}>
          {(toast) => (
            <C.Toast.Root width="sm">
              <C.Toast.Indicator />
              <C.Toast.Title>{toast.title}</C.Toast.Title>
            </C.Toast.Root>
          )}
        </C.Toaster>
      </C.Portal>
    </C.ChakraProvider>
  );
}

const Section = ({ title, children }) => (
  <C.Stack>
    <C.Heading size="lg">{title}</C.Heading>
    {children}
  </C.Stack>
);

const Empty = ({ text }) => (
  <C.EmptyState.Root>
    <C.EmptyState.Content>
      <C.VStack>
        <C.EmptyState.Title>{text}</C.EmptyState.Title>
        <C.EmptyState.Description>Add one to get started</C.EmptyState.Description>
      </C.VStack>
    </C.EmptyState.Content>
  </C.EmptyState.Root>
);

const Stats = ({ items }) => (
  <C.SimpleGrid columns={4} gap="4">
    {items.map(({ label, whole, fraction }) => (
      <C.Stat.Root key={label} borderWidth="1px" rounded="md" p="4">
        <C.Stat.Label>{label}</C.Stat.Label>
        <C.Stat.ValueText alignItems="baseline" gap="0">
          {whole}
          {fraction && <C.Stat.ValueUnit>{fraction}</C.Stat.ValueUnit>}
        </C.Stat.ValueText>
      </C.Stat.Root>
    ))}
  </C.SimpleGrid>
);

const Details = ({ title, items }) => (
  <Section title={title}>
    <C.DataList.Root orientation="horizontal">
      {items.map(({ label, value }) => (
        <C.DataList.Item key={label}>
          <C.DataList.ItemLabel>{label}</C.DataList.ItemLabel>
          <C.DataList.ItemValue>{value}</C.DataList.ItemValue>
        </C.DataList.Item>
      ))}
    </C.DataList.Root>
  </Section>
);

const Covered = ({ title, text, cover }) => (
  <Section title={title}>
    <C.Box position="relative" p="4">
      <C.Text>{text}</C.Text>
      <C.Center position="absolute" inset="0" bg="bg.muted">
        {cover}
      </C.Center>
    </C.Box>
  </Section>
);

const RowMenu = ({ row, actions }) => (
  <C.Menu.Root
    onSelect={({ value }) =>
      store.act(
        actions.find(({ id }) => id === value),
        row,
      )
    }
  >
    <C.Menu.Trigger asChild>
      <C.Button variant="outline" size="xs">
        {words.more}
      </C.Button>
    </C.Menu.Trigger>
    <C.Portal>
      <C.Menu.Positioner>
        <C.Menu.Content>
          {actions.map(({ id, label }) => (
            <C.Menu.Item key={id} value={id}>
              {label}
            </C.Menu.Item>
          ))}
        </C.Menu.Content>
      </C.Menu.Positioner>
    </C.Portal>
  </C.Menu.Root>
);

const Table = ({ columns, rows, actions, empty }) =>
  !rows.length ? (
    <Empty text={empty} />
  ) : (
    <C.Table.Root size="sm">
      <C.Table.Header>
        <C.Table.Row>
          {columns.map(({ key, label, sortable, count }) => (
            <C.Table.ColumnHeader key={key}>
              {label} {count && <C.Badge>{count}</C.Badge>}
              {sortable && (
                <C.IconButton
                  aria-label="Sort"
                  size="2xs"
                  variant="ghost"
                  onClick={() => store.flip()}
                >
                  ↕
                </C.IconButton>
              )}
            </C.Table.ColumnHeader>
          ))}
          <C.Table.ColumnHeader>{words.actions}</C.Table.ColumnHeader>
        </C.Table.Row>
      </C.Table.Header>
      <C.Table.Body>
        {store.sorted(rows).map((row) => (
          <C.Table.Row key={row.id}>
            {columns.map(({ key }) => (
              <C.Table.Cell key={key}>
                {key === "status" ? <C.Badge>{row[key]}</C.Badge> : row[key]}
              </C.Table.Cell>
            ))}
            <C.Table.Cell>
              <RowMenu row={row} actions={actions} />
            </C.Table.Cell>
          </C.Table.Row>
        ))}
      </C.Table.Body>
    </C.Table.Root>
  );

const Tabs = ({ tabs }) => (
  <C.Tabs.Root defaultValue={tabs[0].label}>
    <C.Tabs.List>
      {tabs.map(({ label }) => (
        <C.Tabs.Trigger key={label} value={label}>
          {label}
        </C.Tabs.Trigger>
      ))}
    </C.Tabs.List>
    {tabs.map(({ label, table }) => (
      <C.Tabs.Content key={label} value={label}>
        <Table {...table} />
      </C.Tabs.Content>
    ))}
  </C.Tabs.Root>
);

const List = ({ title, items, empty }) => (
  <Section title={title}>
    <C.Stack separator={<C.StackSeparator />}>
      {items.map(({ name, detail, status }) => (
        <C.HStack key={name} gap="4">
          <C.Avatar.Root size="sm">
            <C.Avatar.Fallback name={name} />
          </C.Avatar.Root>
          <C.Stack gap="0" flex="1">
            <C.Text fontWeight="medium">{name}</C.Text>
            <C.Text color="fg.muted" textStyle="sm">
              {detail}
            </C.Text>
          </C.Stack>
          <C.Badge>{status}</C.Badge>
        </C.HStack>
      ))}
    </C.Stack>
    {!items.length && <Empty text={empty} />}
  </Section>
);

const Cards = ({ title, items, action, empty }) => (
  <Section title={title}>
    <C.SimpleGrid columns={3} gap="4">
      {items.map((item) => (
        <C.Card.Root key={item.name}>
          <C.Card.Body gap="2">
            <C.Card.Title>{item.name}</C.Card.Title>
            <C.Card.Description>{item.detail}</C.Card.Description>
          </C.Card.Body>
          <C.Card.Footer justifyContent="space-between">
            <C.Badge>{item.status}</C.Badge>
            <C.Button onClick={() => store.follow(item)}>{action}</C.Button>
          </C.Card.Footer>
        </C.Card.Root>
      ))}
    </C.SimpleGrid>
    {!items.length && <Empty text={empty} />}
  </Section>
);

const Grid = ({ title, columns, rows, empty }) => (
  <Section title={title}>
    <C.Grid templateColumns="repeat(4, 1fr)">
      {columns.map(({ key, label }) => (
        <C.GridItem key={key} p="2" bg="bg.muted" fontWeight="semibold">
          {label}
        </C.GridItem>
      ))}
      {rows.flatMap((row) =>
        columns.map(({ key }) => (
          <C.GridItem key={row.id + key} p="2" borderBottomWidth="1px">
            {row[key]}
          </C.GridItem>
        )),
      )}
    </C.Grid>
    {!rows.length && <Empty text={empty} />}
  </Section>
);

function Select({ kind, name, label, prompt, options, value }) {
  const collection = useMemo(() => C.createListCollection({ items: options }), []);
  const multiple = kind === "multi";
  return (
    <C.Select.Root
      collection={collection}
      multiple={multiple}
      defaultValue={[value].flat().filter(Boolean)}
      onValueChange={(next) => store.set(name, multiple ? next.value : next.value[0])}
    >
      <C.Select.HiddenSelect />
      <C.Select.Label>{label}</C.Select.Label>
      <C.Select.Control>
        <C.Select.Trigger>
          <C.Select.ValueText placeholder={prompt} />
        </C.Select.Trigger>
        <C.Select.IndicatorGroup>
          <C.Select.Indicator />
        </C.Select.IndicatorGroup>
      </C.Select.Control>
      <C.Portal>
        <C.Select.Positioner>
          <C.Select.Content>
            {options.map((option) => (
              <C.Select.Item key={option} item={option}>
                {option}
                <C.Select.ItemIndicator />
              </C.Select.Item>
            ))}
          </C.Select.Content>
        </C.Select.Positioner>
      </C.Portal>
    </C.Select.Root>
  );
}

function Combobox({ name, label, prompt, options, value }) {
  const { contains } = C.useFilter({ sensitivity: "base" });
  const { collection, filter } = C.useListCollection({ initialItems: options, filter: contains });
  return (
    <C.Combobox.Root
      collection={collection}
      defaultValue={value ? [value] : []}
      onInputValueChange={({ inputValue }) => filter(inputValue)}
      onValueChange={(next) => store.set(name, next.value[0] ?? "")}
    >
      <C.Combobox.Label>{label}</C.Combobox.Label>
      <C.Combobox.Control>
        <C.Combobox.Input placeholder={prompt} />
        <C.Combobox.IndicatorGroup>
          <C.Combobox.ClearTrigger />
          <C.Combobox.Trigger />
        </C.Combobox.IndicatorGroup>
      </C.Combobox.Control>
      <C.Portal>
        <C.Combobox.Positioner>
          <C.Combobox.Content>
            {collection.items.map((option) => (
              <C.Combobox.Item key={option} item={option}>
                {option}
                <C.Combobox.ItemIndicator />
              </C.Combobox.Item>
            ))}
          </C.Combobox.Content>
        </C.Combobox.Positioner>
      </C.Portal>
    </C.Combobox.Root>
  );
}

const DatePicker = ({ name, label, value }) => (
  <C.DatePicker.Root
    defaultValue={value ? [C.parseDate(value)] : []}
    onValueChange={(next) => store.set(name, next.value[0]?.toString() ?? "")}
  >
    <C.DatePicker.Label>{label}</C.DatePicker.Label>
    <C.DatePicker.Control>
      <C.DatePicker.Input />
      <C.DatePicker.IndicatorGroup>
        <C.DatePicker.Trigger>▾</C.DatePicker.Trigger>
      </C.DatePicker.IndicatorGroup>
    </C.DatePicker.Control>
    <C.Portal>
      <C.DatePicker.Positioner>
        <C.DatePicker.Content>
          <C.DatePicker.View view="day">
            <C.DatePicker.Header />
            <C.DatePicker.DayTable />
          </C.DatePicker.View>
        </C.DatePicker.Content>
      </C.DatePicker.Positioner>
    </C.Portal>
  </C.DatePicker.Root>
);

function Field(field) {
  const { kind, name, label, value } = field;
  const set = (next) => store.set(name, next);
  const bound = { defaultValue: value, onChange: (event) => set(event.target.value) };
  const ticked = { defaultChecked: value, onCheckedChange: ({ checked }) => set(checked) };
  const labelled = (control) => (
    <C.Field.Root disabled={field.disabled}>
      <C.Field.Label>{label}</C.Field.Label>
      {control}
    </C.Field.Root>
  );
  const grouped = (control) => (
    <C.Fieldset.Root>
      <C.Fieldset.Legend>{label}</C.Fieldset.Legend>
      {control}
    </C.Fieldset.Root>
  );
  switch (kind) {
    case "text":
      return labelled(<C.Input placeholder={field.prompt} {...bound} />);
    case "textarea":
      return labelled(<C.Textarea {...bound} />);
    case "number":
      return labelled(
        <C.NumberInput.Root
          defaultValue={String(value ?? "")}
          min={1}
          step={field.step}
          onValueChange={(next) => set(toNumber(next.value))}
        >
          <C.NumberInput.Control />
          <C.NumberInput.Input />
        </C.NumberInput.Root>,
      );
    case "select":
    case "multi":
      return <Select {...field} />;
    case "autocomplete":
      return <Combobox {...field} />;
    case "date":
      return <DatePicker {...field} />;
    case "radio":
      return grouped(
        <C.RadioGroup.Root defaultValue={value} onValueChange={(next) => set(next.value)}>
          <C.HStack gap="6">
            {field.options.map((option) => (
              <C.RadioGroup.Item key={option} value={option}>
                <C.RadioGroup.ItemHiddenInput />
                <C.RadioGroup.ItemIndicator />
                <C.RadioGroup.ItemText>{option}</C.RadioGroup.ItemText>
              </C.RadioGroup.Item>
            ))}
          </C.HStack>
        </C.RadioGroup.Root>,
      );
    case "switch":
      return (
        <C.Switch.Root {...ticked}>
          <C.Switch.HiddenInput />
          <C.Switch.Control />
          <C.Switch.Label>{label}</C.Switch.Label>
        </C.Switch.Root>
      );
    case "checkbox":
      return (
        <C.Checkbox.Root {...ticked}>
          <C.Checkbox.HiddenInput />
          <C.Checkbox.Control />
          <C.Checkbox.Label>
            {label}
            {field.link && (
              <C.Link colorPalette="teal" href="/terms">
                {field.link}
              </C.Link>
            )}
          </C.Checkbox.Label>
        </C.Checkbox.Root>
      );
    case "legend":
      return grouped(<C.Input {...bound} />);
    case "upload":
      return (
        <C.FileUpload.Root onFileAccept={({ files }) => set(files[0]?.name ?? "")}>
          <C.FileUpload.HiddenInput />
          <C.FileUpload.Label>{label}</C.FileUpload.Label>
          <C.FileUpload.Trigger asChild>
            <C.Button variant="outline" size="sm">
              {field.prompt}
            </C.Button>
          </C.FileUpload.Trigger>
          <C.FileUpload.List />
        </C.FileUpload.Root>
      );
    case "rich":
      return labelled(<Editor mount={mountProseMirror} field={field} />);
  }
}

const Form = ({ fields }) => (
  <C.Stack as="form" gap="4" maxW="xl" onSubmit={(event) => store.save(event)}>
    {fields.map((field) => (
      <Field key={field.name} {...field} />
    ))}
    <C.Button type="submit" alignSelf="flex-start">
      {words.save}
    </C.Button>
  </C.Stack>
);

start(Frame, {
  stats: Stats,
  details: Details,
  covered: Covered,
  tabs: Tabs,
  list: List,
  cards: Cards,
  grid: Grid,
  form: Form,
});
