#include "structs.h"

#include <concepts>
#include <functional>
#include <span>

#include "articles_objects.h"
#include "blobs_objects.h"
#include "doubles_objects.h"
#include "mesh_objects.h"
#include "orders_objects.h"
#include "payments_objects.h"
#include "records.h"
#include "track_objects.h"
#include "transcript.h"

namespace {

// Such a field points to nothing.
template <typename Field>
constexpr bool is_plain = std::is_scalar_v<Field> || std::same_as<Field, xs_decimal> || std::same_as<Field, xs_date> ||
                          std::same_as<Field, xs_date_time>;

// `add` takes a field of any shape, and `put` the content of one type.
class Reader {
 public:
  Reader(std::string_view document, bool writes) : document_(document), writes_(writes) {}

  template <typename Root>
  Structs read(std::string_view name, const Root *root) {
    add(name, root);
    return {out_.str(), size_};
  }

  template <typename Field>
  void add(std::string_view name, const Field &field) {
    if constexpr (requires { field.items; }) {
      for (const auto &item : std::span(field.items, field.count)) add(name, &item);
    } else if constexpr (std::is_pointer_v<Field>) {
      if (!field) return;
      size_ += sizeof *field;
      add(name, *field);
    } else if (writes_ || !is_plain<Field>) {
      if (writes_) out_.open(name);
      put(field);
    }
  }

  void add(std::string_view name, xs_string field) {
    if (!field.data) return;
    if (writes_) out_.open(name);
    put_bytes({field.data, field.size});
  }

 private:
  void put_bytes(std::string_view bytes) {
    bool borrowed = !std::less()(bytes.data(), document_.data()) && std::less()(bytes.data(), &document_.back());
    if (!borrowed) size_ += bytes.size();
    if (writes_) out_.text(bytes);
  }

  // Simple types

  void put(Scalar auto value) { out_.value(value); }
  void put(xs_decimal value) { out_.value(xs_decimal_to_double(value)); }
  void put(xs_bytes value) { put_bytes({reinterpret_cast<const char *>(value.data), value.size}); }

  void put(xs_date value) {
    char text[64];
    out_.text({text, xs_date_to_text(value, text, sizeof text)});
  }

  void put(xs_date_time value) {
    char text[64];
    out_.text({text, xs_date_time_to_text(value, text, sizeof text)});
  }

  // orders and mesh

  void put(const RecordFor<Reader> auto &record) { add_fields(*this, record); }
  void put(const orders_objects_Orders &root) { add("order", root.order); }
  void put(const mesh_objects_Mesh &root) { add("node", root.node); }

  // payments

  void put(payments_objects_Code value) { out_.text(payments_objects_Code_name(value)); }
  void put(payments_objects_Urgency value) { out_.text(payments_objects_Urgency_name(value)); }
  void put(payments_objects_FeeBearer value) { out_.text(payments_objects_FeeBearer_name(value)); }
  void put(payments_objects_DocumentType value) { out_.text(payments_objects_DocumentType_name(value)); }

  void put(const payments_objects_CodeChoice &choice) {
    if (choice.code) add("Code", choice.code);
    add("Custom", choice.custom);
  }

  void put(const payments_objects_OtherId &id) {
    add("Ref", id.ref);
    add("Scheme", id.scheme);
    add("Issuer", id.issuer);
  }

  void put(const payments_objects_Amount &amount) {
    add("@Ccy", amount.ccy);
    put(amount.value);
  }

  void put(const payments_objects_Conversion &conversion) {
    add("Source", conversion.source);
    add("TargetCcy", conversion.target_ccy);
    if (conversion.has_rate) add("Rate", conversion.rate);
  }

  void put(const payments_objects_AmountChoice &choice) {
    add("Fixed", choice.fixed);
    add("Converted", choice.converted);
  }

  void put(const payments_objects_DateChoice &choice) {
    if (choice.has_day) add("Day", choice.day);
    if (choice.has_instant) add("Instant", choice.instant);
  }

  void put(const payments_objects_Identifiers &identifiers) {
    add("OwnRef", identifiers.own_ref);
    add("ChainRef", identifiers.chain_ref);
    add("Uuid", identifiers.uuid);
  }

  void put(const payments_objects_Handling &handling) {
    if (handling.urgency) add("Urgency", handling.urgency);
    add("Scheme", handling.scheme);
    if (handling.has_batched) add("Batched", handling.batched);
  }

  void put(const payments_objects_Address &address) {
    add("Dept", address.dept);
    add("Street", address.street);
    add("House", address.house);
    add("Floor", address.floor);
    add("Box", address.box);
    add("Zip", address.zip);
    add("Town", address.town);
    add("District", address.district);
    add("Ctry", address.ctry);
    add("Extra", address.extra);
  }

  void put(const payments_objects_Organisation &organisation) {
    add("Lei", organisation.lei);
    add("Other", organisation.other);
  }

  void put(const payments_objects_Person &person) {
    if (person.has_born) add("Born", person.born);
    add("Other", person.other);
  }

  void put(const payments_objects_PartyChoice &choice) {
    add("Org", choice.org);
    add("Person", choice.person);
  }

  void put(const payments_objects_Party &party) {
    add("Name", party.name);
    add("Addr", party.addr);
    add("Ident", party.ident);
    add("Phone", party.phone);
  }

  void put(const payments_objects_AccountChoice &choice) {
    add("Iban", choice.iban);
    add("Other", choice.other);
  }

  void put(const payments_objects_Account &account) {
    add("Key", account.key);
    add("Ccy", account.ccy);
  }

  void put(const payments_objects_Bank &bank) {
    add("Bic", bank.bic);
    add("Member", bank.member);
  }

  void put(const payments_objects_Side &side) {
    add("Party", side.party);
    add("Acct", side.acct);
    add("Bank", side.bank);
  }

  void put(const payments_objects_Document &document) {
    add("Type", document.type);
    add("Ref", document.ref);
    if (document.has_issued) add("Issued", document.issued);
    add("Owed", document.owed);
  }

  void put(const payments_objects_MemoChoice &choice) {
    add("Free", choice.free);
    add("Doc", choice.doc);
  }

  void put(const payments_objects_Transfer &transfer) {
    add("Ids", transfer.ids);
    add("Kind", transfer.kind);
    add("Amt", transfer.amt);
    add("When", transfer.when);
    if (transfer.fees) add("Fees", transfer.fees);
    add("Payer", transfer.payer);
    add("Via", transfer.via);
    add("Payee", transfer.payee);
    add("Why", transfer.why);
    add("Memo", transfer.memo);
  }

  void put(const payments_objects_Payments &root) { add("Trf", root.trf); }

  // track

  void put(track_objects_Fix value) { out_.text(track_objects_Fix_name(value)); }

  void put(const track_objects_Point &point) {
    if (point.has_course) add("@course", point.course);
    add("@ele", point.ele);
    if (point.fix) add("@fix", point.fix);
    if (point.has_hdop) add("@hdop", point.hdop);
    add("@lat", point.lat);
    add("@lon", point.lon);
    if (point.has_sats) add("@sats", point.sats);
    add("@speed", point.speed);
    add("time", point.time);
    add("label", point.label);
  }

  void put(const track_objects_Track &root) { add("pt", root.pt); }

  // doubles

  void put(const doubles_objects_Doubles &root) { add("d", root.d); }

  // articles

  void put(const articles_objects_Rich &rich) {
    size_ += rich.content.count * sizeof *rich.content.items;
    for (const auto &item : std::span(rich.content.items, rich.content.count)) {
      if (item.id == articles_objects_id_Rich_em) add("em", item.em);
      if (item.id == articles_objects_id_Rich_sub) add("sub", item.sub);
      if (item.id == articles_objects_id_Rich_sup) add("sup", item.sup);
      item.id == XS_ID_TEXT ? put_bytes({item.text.data, item.text.size}) : out_.close();
    }
  }

  void put(const articles_objects_Author &author) {
    add("given", author.given);
    add("family", author.family);
    add("affiliation", author.affiliation);
  }

  void put(const articles_objects_Abstract &abstract) { add("p", abstract.p); }

  void put(const articles_objects_Article &article) {
    add("@key", article.key);
    add("@lang", article.lang);
    add("title", article.title);
    add("author", article.author);
    add("journal", article.journal);
    add("year", article.year.year);
    if (article.has_volume) add("volume", article.volume);
    add("pages", article.pages);
    add("link", article.link);
    add("abstract", article.abstract);
    add("keyword", article.keyword);
  }

  void put(const articles_objects_Articles &root) { add("article", root.article); }

  // blobs

  void put(const blobs_objects_Blob &blob) {
    add("@id", blob.id);
    add("@media", blob.media);
    add("name", blob.name);
    add("digest", blob.digest);
    add("data", blob.data);
  }

  void put(const blobs_objects_Blobs &root) { add("blob", root.blob); }

  std::string_view document_;
  bool writes_;
  Transcript out_;
  std::size_t size_ = 0;
};

} // namespace

std::optional<Structs> read_structs(std::string_view parser, xs_any root, std::string_view document, bool transcribe) {
  Reader reader(document, transcribe);
  if (parser == "articles_objects") return reader.read("articles", articles_objects_as_Articles(root));
  if (parser == "blobs_objects") return reader.read("blobs", blobs_objects_as_Blobs(root));
  if (parser == "doubles_objects") return reader.read("doubles", doubles_objects_as_Doubles(root));
  if (parser == "mesh_objects") return reader.read("mesh", mesh_objects_as_Mesh(root));
  if (parser == "orders_objects") return reader.read("orders", orders_objects_as_Orders(root));
  if (parser == "payments_objects") return reader.read("Payments", payments_objects_as_Payments(root));
  if (parser == "track_objects") return reader.read("track", track_objects_as_Track(root));
  return std::nullopt;
}
