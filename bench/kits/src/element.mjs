import ElementPlus, { ElMessage } from "element-plus";
import "element-plus/dist/index.css";
import { createApp, reactive, watchEffect } from "vue/dist/vue.esm-bundler.js";
import { mountQuill } from "./quill.mjs";
import { page, store as plainStore, words } from "./store.mjs";

const store = reactive(plainStore);

const stats = `
<el-row :gutter="16">
  <el-col v-for="item in block.items" :span="6">
    <el-card shadow="never">
      <el-statistic :title="item.label" :precision="item.fraction ? 2 : 0"
        :value="Number(item.whole.replace(',', '') + item.fraction)" />
    </el-card>
  </el-col>
</el-row>`;

const details = `
<el-descriptions :title="block.title" direction="vertical" :column="4" border>
  <el-descriptions-item v-for="item in block.items" :label="item.label">
    {{ item.value }}
  </el-descriptions-item>
</el-descriptions>`;

const covered = `
<el-card :header="block.title">
  <div style="position: relative; padding: 16px">
    <el-text>{{ block.text }}</el-text>
    <div style="position: absolute; inset: 0; padding: 16px; background: var(--el-fill-color)">
      {{ block.cover }}
    </div>
  </div>
</el-card>`;

const tabs = `
<el-tabs :model-value="block.tabs[0].label">
  <el-tab-pane v-for="{ label, table } in block.tabs" :label="label" :name="label">
    <el-table :data="table.rows" :default-sort="{ prop: 'id', order: 'ascending' }" stripe>
      <el-table-column type="selection" width="55" />
      <el-table-column v-for="column in table.columns" :prop="column.key" :label="column.label"
        :sortable="column.sortable" :fixed="column.sortable">
        <template v-if="column.count" #header>
          {{ column.label }} <el-tag round size="small">{{ column.count }}</el-tag>
        </template>
        <template v-if="column.key === 'status'" #default="{ row }">
          <el-tag>{{ row.status }}</el-tag>
        </template>
      </el-table-column>
      <el-table-column :label="words.actions" fixed="right" width="100">
        <template #default="{ row }">
          <el-dropdown trigger="click" @command="store.act($event, row)">
            <el-button link type="primary">{{ words.more }}</el-button>
            <template #dropdown>
              <el-dropdown-menu>
                <el-dropdown-item v-for="action in table.actions" :command="action">
                  {{ action.label }}
                </el-dropdown-item>
              </el-dropdown-menu>
            </template>
          </el-dropdown>
        </template>
      </el-table-column>
    </el-table>
    <el-pagination layout="total, prev, pager, next" :total="table.rows.length" />
  </el-tab-pane>
</el-tabs>`;

const list = `
<el-card :header="block.title">
  <div v-for="item in block.items" style="display: flex; align-items: center; gap: 12px; padding: 6px">
    <el-avatar size="small">{{ item.name[0] }}</el-avatar>
    <el-text size="large">{{ item.name }}</el-text>
    <el-text type="info" style="flex: 1">{{ item.detail }}</el-text>
    <el-tag>{{ item.status }}</el-tag>
  </div>
  <el-empty v-if="!block.items.length" :description="block.empty" :image-size="60" />
</el-card>`;

const cards = `
<div>
  <h3>{{ block.title }}</h3>
  <el-row :gutter="16">
    <el-col v-for="item in block.items" :span="8" style="margin-bottom: 16px">
      <el-card :header="item.name">
        <p>{{ item.detail }}</p>
        <el-tag>{{ item.status }}</el-tag>
        <template #footer>
          <el-button @click="store.follow(item)">{{ block.action }}</el-button>
        </template>
      </el-card>
    </el-col>
  </el-row>
  <el-empty v-if="!block.items.length" :description="block.empty" :image-size="60" />
</div>`;

const grid = `
<el-card :header="block.title">
  <el-row style="padding: 10px; background: var(--el-fill-color-light)">
    <el-col v-for="column in block.columns" :span="6">
      <el-text tag="b">{{ column.label }}</el-text>
    </el-col>
  </el-row>
  <el-row v-for="row in block.rows" style="padding: 10px; border-top: var(--el-border)">
    <el-col v-for="column in block.columns" :span="6">{{ row[column.key] }}</el-col>
  </el-row>
  <el-empty v-if="!block.rows.length" :description="block.empty" />
</el-card>`;

const model = `v-model="store.values[field.name]"`;
const form = `
<el-form :model="store.values" label-width="140px" style="max-width: 720px" @submit="store.save($event)">
  <template v-for="field in block.fields">
    <fieldset v-if="field.kind === 'legend'" style="border: var(--el-border); margin-bottom: 18px">
      <legend>{{ field.label }}</legend>
      <el-input ${model} />
    </fieldset>
    <el-form-item v-else-if="field.kind === 'checkbox'">
      <el-checkbox ${model}>
        {{ field.label }}<el-link v-if="field.link" type="primary" href="/terms">{{ field.link }}</el-link>
      </el-checkbox>
    </el-form-item>
    <el-form-item v-else :label="field.label">
      <el-input v-if="field.kind === 'text' || field.kind === 'textarea'" ${model}
        :type="field.kind" :placeholder="field.prompt" :disabled="field.disabled" />
      <el-input-number v-else-if="field.kind === 'number'" ${model} :min="1" :step="field.step" />
      <el-select v-else-if="field.kind === 'select' || field.kind === 'multi'" ${model}
        :multiple="field.kind === 'multi'" :placeholder="field.prompt">
        <el-option v-for="option in field.options" :label="option" :value="option" />
      </el-select>
      <el-autocomplete v-else-if="field.kind === 'autocomplete'" ${model} :placeholder="field.prompt"
        :fetch-suggestions="field.options.map((value) => ({ value }))" />
      <el-date-picker v-else-if="field.kind === 'date'" ${model} value-format="YYYY-MM-DD"
        :placeholder="field.prompt" />
      <el-radio-group v-else-if="field.kind === 'radio'" ${model}>
        <el-radio v-for="option in field.options" :value="option">{{ option }}</el-radio>
      </el-radio-group>
      <el-switch v-else-if="field.kind === 'switch'" ${model} />
      <el-upload v-else-if="field.kind === 'upload'" :auto-upload="false"
        :on-change="(file) => store.set(field.name, file.name)">
        <el-button>{{ field.prompt }}</el-button>
      </el-upload>
      <div v-else v-quill="field" style="width: 100%"></div>
    </el-form-item>
  </template>
  <el-form-item><el-button type="primary" native-type="submit">{{ words.save }}</el-button></el-form-item>
</el-form>`;

const frame = `
<el-container style="font-family: sans-serif">
  <el-aside width="200px">
    <h3>{{ words.app }}</h3>
    <el-menu @select="open">
      <el-menu-item v-for="link in page.menu" :index="link.href">{{ link.label }}</el-menu-item>
    </el-menu>
  </el-aside>
  <el-main>
    <h2>{{ page.title }}</h2>
    <component v-for="block in page.blocks" :is="'block-' + block.kind" :block="block"
      style="margin-bottom: 20px" />
  </el-main>
</el-container>
<el-dialog :model-value="!!store.asking" :title="words.question" width="500" @close="store.cancel()">
  <span>{{ store.asking }} {{ words.warning }}</span>
  <template #footer>
    <el-button @click="store.cancel()">{{ words.cancel }}</el-button>
    <el-button type="primary" @click="store.confirm()">{{ words.confirm }}</el-button>
  </template>
</el-dialog>`;

const app = createApp({ template: frame, methods: { open: (href) => location.assign(href) } });
Object.assign(app.config.globalProperties, { page, store, words });
const blocks = { stats, details, covered, tabs, list, cards, grid, form };
for (const [kind, template] of Object.entries(blocks))
  app.component(`block-${kind}`, { props: ["block"], template });
app.directive("quill", {
  mounted: (host, { value: field }) =>
    mountQuill(host, field, (text) => store.set(field.name, text)),
});
app.use(ElementPlus).mount("#app");
watchEffect(() => store.toast && ElMessage.success({ message: store.toast, duration: 0 }));
