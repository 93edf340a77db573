import * as A from "antd";
import "antd/dist/reset.css";
import zhCN from "antd/es/locale/zh_CN";
import dayjs from "dayjs";
import "dayjs/locale/zh-cn";
import { useEffect } from "react";
import { mountQuill } from "./quill.mjs";
import { page, store, words } from "./store.mjs";
import { Editor, start } from "./with-react.jsx";

dayjs.locale("zh-cn");

function Frame({ children }) {
  const [messages, holder] = A.message.useMessage();
  useEffect(() => void (store.toast && messages.success(store.toast, 0)), [store.toast]);
  const links = page.menu.map(({ label, href }) => ({
    key: href,
    label: <a href={href}>{label}</a>,
  }));
  return (
    <A.ConfigProvider locale={zhCN}>
      {holder}
      <A.Layout style={{ minHeight: "100vh" }}>
        <A.Layout.Sider>
          <div style={{ color: "white", padding: 20 }}>{words.app}</div>
          <A.Menu theme="dark" mode="inline" items={links} />
        </A.Layout.Sider>
        <A.Layout.Content style={{ padding: 24 }}>
          <A.Typography.Title level={3}>{page.title}</A.Typography.Title>
          <A.Flex vertical gap="middle">
            {children}
          </A.Flex>
        </A.Layout.Content>
      </A.Layout>
      <A.Modal
        title={words.question}
        open={!!store.asking}
        onOk={() => store.confirm()}
        onCancel={() => store.cancel()}
      >
        <p>
          {store.asking} {words.warning}
        </p>
      </A.Modal>
    </A.ConfigProvider>
  );
}

const Stats = ({ items }) => (
  <A.Row gutter={16}>
    {items.map(({ label, whole, fraction }) => (
      <A.Col key={label} span={6}>
        <A.Card>
          <A.Statistic
            title={label}
            value={Number(whole.replace(",", "") + fraction)}
            precision={fraction ? 2 : 0}
          />
        </A.Card>
      </A.Col>
    ))}
  </A.Row>
);

const Details = ({ title, items }) => (
  <A.Card>
    <A.Descriptions
      title={title}
      column={2}
      items={items.map(({ label, value }) => ({ key: label, label, children: value }))}
    />
  </A.Card>
);

const Covered = ({ title, text, cover }) => (
  <A.Card title={title}>
    <div style={{ position: "relative", padding: 16 }}>
      {text}
      <A.Flex
        align="center"
        justify="center"
        style={{ position: "absolute", inset: 0, background: "#f5f5f5" }}
      >
        {cover}
      </A.Flex>
    </div>
  </A.Card>
);

function Table({ columns, rows, actions }) {
  const shown = columns.map(({ key, label, sortable, count }) => ({
    dataIndex: key,
    title: count ? (
      <A.Space>
        {label}
        <A.Badge count={count} />
      </A.Space>
    ) : (
      label
    ),
    render: key === "status" ? (text) => <A.Tag>{text}</A.Tag> : undefined,
    ...(sortable && {
      fixed: "left",
      sorter: (a, b) => a.id.localeCompare(b.id),
      defaultSortOrder: "ascend",
    }),
  }));
  const menu = (_, row) => {
    const items = actions.map((action) => ({
      key: action.id,
      label: action.label,
      onClick: () => store.act(action, row),
    }));
    return (
      <A.Dropdown menu={{ items }} trigger={["click"]}>
        <a>{words.more}</a>
      </A.Dropdown>
    );
  };
  return (
    <A.Table
      rowKey="id"
      dataSource={rows}
      rowSelection={{}}
      scroll={{ x: 900, y: 400 }}
      columns={[...shown, { title: words.actions, fixed: "right", width: 100, render: menu }]}
      pagination={{ showTotal: (total) => `共 ${total} 条` }}
    />
  );
}

const Tabs = ({ tabs }) => (
  <A.Card>
    <A.Tabs
      items={tabs.map(({ label, table }) => ({
        key: label,
        label,
        children: <Table {...table} />,
      }))}
    />
  </A.Card>
);

const List = ({ title, items }) => (
  <A.Card title={title}>
    <A.List
      dataSource={items}
      renderItem={({ name, detail, status }) => (
        <A.List.Item>
          <A.List.Item.Meta
            avatar={<A.Avatar>{name[0]}</A.Avatar>}
            title={name}
            description={detail}
          />
          <A.Tag>{status}</A.Tag>
        </A.List.Item>
      )}
    />
  </A.Card>
);

const Cards = ({ title, items, action, empty }) => (
  <div>
    <A.Typography.Title level={4}>{title}</A.Typography.Title>
    <A.Row gutter={[16, 16]}>
      {items.map((item) => (
        <A.Col key={item.name} span={8}>
          <A.Card
            title={item.name}
            extra={<A.Tag>{item.status}</A.Tag>}
            actions={[
              <A.Button type="link" onClick={() => store.follow(item)}>
                {action}
              </A.Button>,
            ]}
          >
            {item.detail}
          </A.Card>
        </A.Col>
      ))}
    </A.Row>
    {!items.length && <A.Empty description={empty} />}
  </div>
);

const line = { padding: 12, borderBottom: "1px solid #f0f0f0" };
const Grid = ({ title, columns, rows, empty }) => (
  <A.Card title={title}>
    <A.Row style={{ ...line, background: "#fafafa" }}>
      {columns.map(({ key, label }) => (
        <A.Col key={key} span={6}>
          <A.Typography.Text strong>{label}</A.Typography.Text>
        </A.Col>
      ))}
    </A.Row>
    {rows.map((row) => (
      <A.Row key={row.id} style={line}>
        {columns.map(({ key }) => (
          <A.Col key={key} span={6}>
            {row[key]}
          </A.Col>
        ))}
      </A.Row>
    ))}
    {!rows.length && <A.Empty description={empty} />}
  </A.Card>
);

function control(field) {
  const { kind, prompt } = field;
  const options = field.options?.map((value) => ({ value, label: value }));
  switch (kind) {
    case "text":
      return <A.Input placeholder={prompt} disabled={field.disabled} />;
    case "textarea":
      return <A.Input.TextArea />;
    case "number":
      return <A.InputNumber min={1} step={field.step} />;
    case "select":
    case "multi":
      return (
        <A.Select
          mode={kind === "multi" ? "multiple" : undefined}
          placeholder={prompt}
          options={options}
        />
      );
    case "autocomplete":
      return <A.AutoComplete placeholder={prompt} options={options} filterOption />;
    case "date":
      return <A.DatePicker placeholder={prompt} />;
    case "radio":
      return <A.Radio.Group options={options} />;
    case "switch":
      return <A.Switch />;
  }
}

function Field(field) {
  const { kind, name, label, value } = field;
  switch (kind) {
    case "checkbox":
      return (
        <A.Form.Item
          name={name}
          initialValue={value}
          valuePropName="checked"
          wrapperCol={{ offset: 4 }}
        >
          <A.Checkbox>
            {label}
            {field.link && <a href="/terms">{field.link}</a>}
          </A.Checkbox>
        </A.Form.Item>
      );
    case "legend":
      return (
        <fieldset>
          <legend>{label}</legend>
          <A.Form.Item name={name} initialValue={value}>
            <A.Input />
          </A.Form.Item>
        </fieldset>
      );
    case "upload":
      return (
        <A.Form.Item label={label}>
          <A.Upload
            maxCount={1}
            beforeUpload={() => false}
            onChange={({ fileList }) => store.set(name, fileList[0]?.name ?? "")}
          >
            <A.Button>{field.prompt}</A.Button>
          </A.Upload>
        </A.Form.Item>
      );
    case "rich":
      return (
        <A.Form.Item label={label}>
          <Editor mount={mountQuill} field={field} />
        </A.Form.Item>
      );
    default: {
      const initial = value === "" ? undefined : kind === "date" ? dayjs(value) : value;
      return (
        <A.Form.Item name={name} label={label} initialValue={initial}>
          {control(field)}
        </A.Form.Item>
      );
    }
  }
}

function changed(change) {
  for (const [name, value] of Object.entries(change))
    store.set(name, dayjs.isDayjs(value) ? value.format("YYYY-MM-DD") : value);
}

const Form = ({ fields }) => (
  <A.Card>
    <A.Form
      name="product"
      labelCol={{ span: 4 }}
      style={{ maxWidth: 720 }}
      onValuesChange={changed}
      onFinish={() => store.save()}
    >
      {fields.map((field) => (
        <Field key={field.name} {...field} />
      ))}
      <A.Button type="primary" htmlType="submit">
        {words.save}
      </A.Button>
    </A.Form>
  </A.Card>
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
