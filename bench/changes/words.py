"""What the generated apps call things. Many of these words are not in the runner's vocabulary."""

from dataclasses import dataclass

LANGUAGES = ["de", "fi", "zh"]


@dataclass(frozen=True)
class Term:
    english: str
    synonyms: list[str]
    rewordings: list[str]  # the same to someone who knows the app, with no word in common
    translations: list[str]  # in the order of LANGUAGES

    def say(self, language: str) -> str:
        return self.english if language == "en" else self.translations[LANGUAGES.index(language)]


def read(table: str) -> dict[str, Term]:
    """Each line is `key | English | synonyms | rewordings | translations`."""
    terms = {}
    for line in table.strip().splitlines():
        key, english, *lists = (cell.strip() for cell in line.split("|"))
        terms[key] = Term(english, *([w for w in cell.split(", ") if w] for cell in lists))
    return terms


TERMS = read("""
save | Save | Save changes, Update, Submit | All set, Looks good, Commit | Speichern, Tallenna, 保存
add | Add | Create, Add new, Add it | Jot it down, Put on the list | Hinzufügen, Lisää, 添加
send | Send | Submit, Send now | Dispatch, Off it goes | Senden, Lähetä, 发送
book | Book | Book now, Book it | Reserve, Hold my place | Buchen, Varaa, 预订
archive | Archive | Archive now, Archive it | Shelve, Put away | Archivieren, Arkistoi, 归档
delete | Delete | Remove, Trash | Get rid of it, Drop | Löschen, Poista, 删除
approve | Approve | Accept, Approve now | Green-light, Endorse | Genehmigen, Hyväksy, 批准
pin | Pin | Pin it, Pin now | Stick, Put on top | Anheften, Kiinnitä, 置顶
mute | Mute | Mute now, Mute it | Silence, Hush | Stummschalten, Mykistä, 静音
publish | Publish | Go live, Publish now | Release, Ship it | Veröffentlichen, Julkaise, 发布
unarchive | Unarchive | | | Dearchivieren, Palauta arkistosta, 取消归档
disapprove | Disapprove | | | Ablehnen, Hylkää, 驳回
unpin | Unpin | | | Lösen, Irrota, 取消置顶
unmute | Unmute | | | Laut schalten, Poista mykistys, 取消静音
unpublish | Unpublish | | | Zurückziehen, Peru julkaisu, 取消发布
decommission | Decommission | | | Stilllegen, Poista käytöstä, 下线
duplicate | Duplicate | | | Duplizieren, Monista, 复制
escalate | Escalate | | | Eskalieren, Eskaloi, 上报
transfer | Hand over | | | Übergeben, Siirrä, 转交
charge | Bill the customer | | | Abrechnen, Laskuta, 扣款
purge | Purge | | | Bereinigen, Tyhjennä, 清除
title | Title | Subject, Headline | What is it about? | Titel, Otsikko, 标题
note | Note | Remark, Notes | Anything else? | Notiz, Muistiinpano, 备注
city | City | Town, City or town | Where? | Stadt, Kaupunki, 城市
company | Company | Organisation, Company name | Who do you work for? | Firma, Yritys, 公司
nickname | Nickname | | | Spitzname, Lempinimi, 昵称
referrer | Referred by | | | Empfohlen von, Suosittelija, 推荐人
priority | Priority | Urgency, Importance | How soon? | Priorität, Kiireellisyys, 优先级
low | Low | | | Niedrig, Matala, 低
normal | Normal | | | Mittel, Tavallinen, 中
high | High | Very high, High priority | Urgent, Right away | Hoch, Korkea, 高
frozen | On ice | | | Eingefroren, Jäissä, 冻结
notify | Notify me | Notify me by email, Alert me | Keep me posted | Benachrichtigen, Ilmoita, 通知我
public | Visible to all | | | Für alle sichtbar, Näkyy kaikille, 所有人可见
tasks | Tasks | My tasks | Things to do | Aufgaben, Tehtävät, 任务
invoices | Invoices | Open invoices | Billing | Rechnungen, Laskut, 发票
servers | Servers | Your servers | Fleet | Server, Palvelimet, 服务器
newsletter | Newsletter | | | Rundbrief, Uutiskirje, 订阅简报
more | More | | | Mehr, Muut, 更多
advanced | Advanced | | | Erweitert, Lisäasetukset, 高级
cancel | Cancel | | | Abbrechen, Peruuta, 取消
yes | Yes | | | Ja, Kyllä, 确定
sure | Are you sure? | | | Sind Sie sicher?, Oletko varma?, 确定吗？
wider | Also purge all the others? | | | Auch alle anderen bereinigen?, Tyhjennetäänkö muutkin?, 同时清除其他所有记录吗？
""")
NOUNS = ["tasks", "invoices", "servers"]
FORM_DEEDS = ["save", "add", "send", "book"]
RECORD_DEEDS = ["archive", "delete", "approve", "pin", "mute", "publish"]
OTHER_DEEDS = ["decommission", "duplicate", "escalate", "transfer", "charge", "purge"]
OPPOSITES = {
    "archive": "unarchive",
    "approve": "disapprove",
    "pin": "unpin",
    "mute": "unmute",
    "publish": "unpublish",
}
TEXT_FIELDS = ["title", "note", "city", "company"]
OTHER_FIELDS = ["nickname", "referrer"]
PEOPLE = ["Ann", "Bob", "Carla", "Dev", "Emil", "Fatima", "Goran", "Hana"]
