import * as M from "@mui/material";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { DatePicker } from "@mui/x-date-pickers/DatePicker";
import { LocalizationProvider } from "@mui/x-date-pickers/LocalizationProvider";
import dayjs from "dayjs";
import { useState } from "react";
import { mountQuill } from "./quill.mjs";
import { page, store, toNumber, words } from "./store.mjs";
import { Editor, start } from "./with-react.jsx";

const Frame = ({ children }) => (
  <LocalizationProvider dateAdapter={AdapterDayjs}>
    <M.CssBaseline />
    <M.AppBar position="sticky">
      <M.Toolbar>
        <M.Typography variant="h6" component="div" sx={{ flexGrow: 1 }}>
          {words.app}
        </M.Typography>
        {page.menu.map(({ label, href }) => (
          <M.Button key={href} color="inherit" href={href}>
            {label}
          </M.Button>
        ))}
      </M.Toolbar>
    </M.AppBar>
    <M.Container sx={{ py: 3 }}>
      <M.Stack spacing={3}>
        <M.Typography variant="h4">{page.title}</M.Typography>
        {children}
      </M.Stack>
    </M.Container>
    <M.Dialog open={!!store.asking} onClose={() => store.cancel()} aria-labelledby="question">
      <M.DialogTitle id="question">{words.question}</M.DialogTitle>
      <M.DialogContent>
        <M.DialogContentText>
          {store.asking} {words.warning}
        </M.DialogContentText>
      </M.DialogContent>
      <M.DialogActions>
        <M.Button onClick={() => store.cancel()}>{words.cancel}</M.Button>
        <M.Button onClick={() => store.confirm()} autoFocus>
          {words.confirm}
        </M.Button>
      </M.DialogActions>
    </M.Dialog>
    <M.Snackbar open={!!store.toast} message={store.toast} />
  </LocalizationProvider>
);

const Section = ({ title, children }) => (
  <M.Paper sx={{ p: 2 }}>
    <M.Typography variant="h6" gutterBottom>
      {title}
    </M.Typography>
    {children}
  </M.Paper>
);

const Empty = ({ text }) => (
  <M.Typography color="text.secondary" align="center" sx={{ py: 3 }}>
    {text}
  </M.Typography>
);

const Stats = ({ items }) => (
  <M.Grid2 container spacing={2}>
    {items.map(({ label, whole, fraction }) => (
      <M.Grid2 key={label} size={3}>
        <M.Card>
          <M.CardContent>
            <M.Typography color="text.secondary" gutterBottom>
              {label}
            </M.Typography>
            <M.Typography variant="h4" component="div">
              <span>{whole}</span>
              {fraction && (
                <M.Typography component="span" variant="h6">
                  {fraction}
                </M.Typography>
              )}
            </M.Typography>
          </M.CardContent>
        </M.Card>
      </M.Grid2>
    ))}
  </M.Grid2>
);

const Details = ({ title, items }) => (
  <Section title={title}>
    {items.map(({ label, value }) => (
      <M.Stack key={label} direction="row" spacing={2}>
        <M.Typography color="text.secondary" sx={{ width: 140 }}>
          {label}
        </M.Typography>
        <M.Typography>{value}</M.Typography>
      </M.Stack>
    ))}
  </Section>
);

const Covered = ({ title, text, cover }) => (
  <Section title={title}>
    <M.Box sx={{ position: "relative", p: 2 }}>
      <M.Typography>{text}</M.Typography>
      <M.Box sx={{ position: "absolute", inset: 0, p: 2, bgcolor: "grey.200" }}>{cover}</M.Box>
    </M.Box>
  </Section>
);

function RowMenu({ row, actions }) {
  const [anchor, setAnchor] = useState(null);
  const pick = (action) => {
    setAnchor(null);
    store.act(action, row);
  };
  return (
    <>
      <M.IconButton
        aria-label={words.more}
        aria-haspopup="true"
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        <M.SvgIcon>
          {[6, 12, 18].map((y) => (
            <circle key={y} cx="12" cy={y} r="2" />
          ))}
        </M.SvgIcon>
      </M.IconButton>
      <M.Menu anchorEl={anchor} open={!!anchor} onClose={() => setAnchor(null)}>
        {actions.map((action) => (
          <M.MenuItem key={action.id} onClick={() => pick(action)}>
            {action.label}
          </M.MenuItem>
        ))}
      </M.Menu>
    </>
  );
}

function Table({ columns, rows, actions, empty }) {
  const direction = store.descending ? "desc" : "asc";
  return (
    <M.Paper>
      <M.TableContainer>
        <M.Table size="small">
          <M.TableHead>
            <M.TableRow>
              {columns.map(({ key, label, sortable, count }) => (
                <M.TableCell key={key} sortDirection={sortable && direction}>
                  {sortable ? (
                    <M.TableSortLabel active direction={direction} onClick={() => store.flip()}>
                      {label}
                    </M.TableSortLabel>
                  ) : (
                    label
                  )}
                  {count > 0 && <M.Chip size="small" label={count} sx={{ ml: 1 }} />}
                </M.TableCell>
              ))}
              <M.TableCell>{words.actions}</M.TableCell>
            </M.TableRow>
          </M.TableHead>
          <M.TableBody>
            {store.sorted(rows).map((row) => (
              <M.TableRow key={row.id} hover>
                <M.TableCell component="th" scope="row">
                  {row.id}
                </M.TableCell>
                {columns.slice(1).map(({ key }) => (
                  <M.TableCell key={key}>
                    {key === "status" ? <M.Chip size="small" label={row[key]} /> : row[key]}
                  </M.TableCell>
                ))}
                <M.TableCell>
                  <RowMenu row={row} actions={actions} />
                </M.TableCell>
              </M.TableRow>
            ))}
            {!rows.length && (
              <M.TableRow>
                <M.TableCell colSpan={columns.length + 1}>
                  <Empty text={empty} />
                </M.TableCell>
              </M.TableRow>
            )}
          </M.TableBody>
        </M.Table>
      </M.TableContainer>
      <M.TablePagination
        component="div"
        count={rows.length}
        page={0}
        rowsPerPage={10}
        onPageChange={() => {}}
      />
    </M.Paper>
  );
}

const Tabs = ({ tabs }) => (
  <>
    <M.Tabs value={store.tab} onChange={(_, tab) => store.update({ tab })}>
      {tabs.map(({ label }) => (
        <M.Tab key={label} label={label} />
      ))}
    </M.Tabs>
    <div role="tabpanel">
      <Table {...tabs[store.tab].table} />
    </div>
  </>
);

const List = ({ title, items, empty }) => (
  <Section title={title}>
    {items.length ? (
      <M.List dense>
        {items.map(({ name, detail, status }) => (
          <M.ListItem key={name} secondaryAction={<M.Chip label={status} />}>
            <M.ListItemAvatar>
              <M.Avatar>{name[0]}</M.Avatar>
            </M.ListItemAvatar>
            <M.ListItemText primary={name} secondary={detail} />
          </M.ListItem>
        ))}
      </M.List>
    ) : (
      <Empty text={empty} />
    )}
  </Section>
);

const Cards = ({ title, items, action, empty }) => (
  <div>
    <M.Typography variant="h6" gutterBottom>
      {title}
    </M.Typography>
    <M.Grid2 container spacing={2}>
      {items.map((item) => (
        <M.Grid2 key={item.name} size={4}>
          <M.Card>
            <M.CardContent>
              <M.Typography variant="h5" component="div">
                {item.name}
              </M.Typography>
              <M.Typography variant="body2" gutterBottom>
                {item.detail}
              </M.Typography>
              <M.Chip size="small" label={item.status} />
            </M.CardContent>
            <M.CardActions>
              <M.Button size="small" onClick={() => store.follow(item)}>
                {action}
              </M.Button>
            </M.CardActions>
          </M.Card>
        </M.Grid2>
      ))}
    </M.Grid2>
    {!items.length && <Empty text={empty} />}
  </div>
);

const cell = { p: 1, borderBottom: 1, borderColor: "divider" };
const Grid = ({ title, columns, rows, empty }) => (
  <Section title={title}>
    <M.Box sx={{ display: "grid", gridTemplateColumns: `repeat(${columns.length}, 1fr)` }}>
      {columns.map(({ key, label }) => (
        <M.Box key={key} sx={{ ...cell, fontWeight: "bold" }}>
          {label}
        </M.Box>
      ))}
      {rows.flatMap((row) =>
        columns.map(({ key }) => (
          <M.Box key={row.id + key} sx={cell}>
            {row[key]}
          </M.Box>
        )),
      )}
    </M.Box>
    {!rows.length && <Empty text={empty} />}
  </Section>
);

function Field(field) {
  const { kind, name, label, options, prompt } = field;
  const value = store.values[name];
  const set = (next) => store.set(name, next);
  const bound = { value, onChange: (event) => set(event.target.value) };
  const ticked = { checked: value, onChange: (event) => set(event.target.checked) };
  switch (kind) {
    case "text":
    case "textarea":
      return (
        <M.TextField
          label={label}
          placeholder={prompt}
          disabled={field.disabled}
          multiline={kind === "textarea"}
          {...bound}
        />
      );
    case "number":
      return (
        <M.TextField
          label={label}
          type="number"
          defaultValue={field.value}
          slotProps={{ htmlInput: { step: field.step } }}
          onChange={(event) => set(toNumber(event.target.value))}
        />
      );
    case "select":
    case "multi": {
      const chips = (chosen) =>
        chosen.map((option) => <M.Chip key={option} label={option} sx={{ mr: 0.5 }} />);
      return (
        <M.FormControl>
          <M.InputLabel id={`${name}-label`}>{label}</M.InputLabel>
          <M.Select
            labelId={`${name}-label`}
            id={name}
            label={label}
            multiple={kind === "multi"}
            renderValue={kind === "multi" ? chips : undefined}
            {...bound}
          >
            {options.map((option) => (
              <M.MenuItem key={option} value={option}>
                {option}
              </M.MenuItem>
            ))}
          </M.Select>
        </M.FormControl>
      );
    }
    case "autocomplete":
      return (
        <M.Autocomplete
          options={options}
          value={value || null}
          onChange={(_, next) => set(next ?? "")}
          renderInput={(input) => <M.TextField {...input} label={label} placeholder={prompt} />}
        />
      );
    case "date":
      // A headless browser has no fine pointer, and would get the picker for phones.
      return (
        <DatePicker
          label={label}
          desktopModeMediaQuery="@media screen"
          defaultValue={field.value ? dayjs(field.value) : null}
          onChange={(date) => set(date?.format("YYYY-MM-DD") ?? "")}
        />
      );
    case "radio":
      return (
        <M.FormControl>
          <M.FormLabel id={name}>{label}</M.FormLabel>
          <M.RadioGroup row aria-labelledby={name} name={name} {...bound}>
            {options.map((option) => (
              <M.FormControlLabel
                key={option}
                value={option}
                label={option}
                control={<M.Radio />}
              />
            ))}
          </M.RadioGroup>
        </M.FormControl>
      );
    case "switch":
      return <M.FormControlLabel label={label} control={<M.Switch {...ticked} />} />;
    case "checkbox":
      return (
        <M.FormControlLabel
          label={
            <>
              {label}
              {field.link && <M.Link href="/terms">{field.link}</M.Link>}
            </>
          }
          control={<M.Checkbox {...ticked} />}
        />
      );
    case "legend":
      return (
        <M.FormControl component="fieldset">
          <M.FormLabel component="legend">{label}</M.FormLabel>
          <M.OutlinedInput {...bound} />
        </M.FormControl>
      );
    case "upload":
      return (
        <M.Stack direction="row" spacing={2} alignItems="center">
          <M.Button component="label" role={undefined} tabIndex={-1} variant="outlined">
            {label}
            <input
              type="file"
              style={{ clipPath: "inset(50%)", position: "absolute", width: 1, height: 1 }}
              onChange={(event) => set(event.target.files[0].name)}
            />
          </M.Button>
          <span>{value}</span>
        </M.Stack>
      );
    case "rich":
      return (
        <div>
          <M.FormLabel>{label}</M.FormLabel>
          <Editor mount={mountQuill} field={field} />
        </div>
      );
  }
}

const Form = ({ fields }) => (
  <M.Stack
    component="form"
    spacing={2}
    sx={{ maxWidth: 640 }}
    onSubmit={(event) => store.save(event)}
  >
    {fields.map((field) => (
      <Field key={field.name} {...field} />
    ))}
    <M.Button type="submit" variant="contained">
      {words.save}
    </M.Button>
  </M.Stack>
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
