/* Checks the totals of invoices, adds a fee to each, and writes them into a folder once all have been read. */
#include <filesystem>
#include <iostream>
#include <queue>

#include "billing.hpp"

using xscream::decimal;
using xscream::value;
using invoice = xscream::document<billing::Invoice>;

template <class Category>
decimal rate_of(const Category &category) {
  return xscream::optional(category.percent).value_or(0);
}

/* The sum of the lines and charges, less the allowances: all of them, or those that are taxed at one rate. */
static decimal net_amount(const invoice &bill, std::optional<decimal> rate = {}) {
  auto counts = [&](const auto &categories) {
    return !rate || (categories.count && rate_of(*categories.items) == *rate);
  };
  decimal sum;
  for (const auto &line : bill->invoice_line)
    if (counts(line.item.classified_tax_category)) sum += value(line.line_extension_amount);
  for (const auto &extra : bill->allowance_charge)
    if (counts(extra.tax_category)) sum += value(extra.charge_indicator) ? value(extra.amount) : -value(extra.amount);
  return sum;
}

/* Corrects every total that the invoice states, and first tells `on_wrong` of each that differs. */
template <class Callback>
void recompute(invoice &bill, Callback on_wrong) {
  auto correct = [&](const char *name, auto *stated, decimal right) {
    if (!stated || value(*stated) == right) return;
    on_wrong(bill.place_of(*stated), name, value(*stated), right);
    bill.set(*stated, right);
  };
  decimal lines, tax, net = net_amount(bill);
  for (const auto &line : bill->invoice_line) lines += value(line.line_extension_amount);
  for (auto &taxes : bill->tax_total) {
    for (auto &part : taxes.tax_subtotal) {
      decimal rate = rate_of(part.tax_category), taxable = net_amount(bill, rate);
      correct("the taxable amount", part.taxable_amount, taxable);
      correct("the VAT", &part.tax_amount, xscream::divide(taxable * rate, 100, 2, XS_HALF_UP));
      tax += value(part.tax_amount);
    }
    if (taxes.tax_subtotal.count) correct("the sum of VAT", &taxes.tax_amount, tax);
  }
  auto &totals = bill->legal_monetary_total;
  decimal prepaid = xscream::optional(totals.prepaid_amount).value_or(0);
  decimal rounding = xscream::optional(totals.payable_rounding_amount).value_or(0);
  correct("the sum of the lines", totals.line_extension_amount, lines);
  correct("the total without VAT", totals.tax_exclusive_amount, net);
  correct("the total with VAT", totals.tax_inclusive_amount, net + tax);
  correct("the amount due", &totals.payable_amount, net + tax - prepaid + rounding);
}

/* The fee is taxed like the first line. */
static void add_fee(invoice &bill, decimal hours, decimal price) {
  xs_string currency = XS_MEMBER(bill->legal_monetary_total.payable_amount, currency_id);
  auto set_money = [&](auto &money, decimal amount) {
    bill.set(money, amount);
    bill.set(XS_MEMBER(money, currency_id), currency);
  };
  auto &line = bill.append(bill->invoice_line);
  bill.set(line.id, "fee");
  bill.set(bill.append(line.item.description), "Handling");
  bill.set(bill.ensure(line.invoiced_quantity), hours);
  set_money(bill.ensure(line.price).price_amount, price);
  set_money(line.line_extension_amount, xscream::round(hours * price, 2));
  for (const auto &category : bill->invoice_line.items->item.classified_tax_category)
    bill.copy(bill.append(line.item.classified_tax_category), category, bill);
}

int main(int argc, char **argv) try {
  if (argc < 3) {
    std::cerr << "usage: gateway FOLDER INVOICE.xml...\n";
    return 2;
  }
  xs_options options{};
  options.keep_places = true;
  xscream::parser<billing::Invoice> parser(options);
  std::queue<std::pair<std::filesystem::path, invoice>> outbox;

  for (int i = 2; i < argc; i++) {
    invoice bill = parser.read(argv[i]);
    recompute(bill, [&](xs_place place, const char *name, decimal stated, decimal right) {
      std::cout << argv[i] << ':' << place.line << ": " << name << " is " << stated << ", not " << right << '\n';
    });
    add_fee(bill, decimal(25, 2), decimal(1990, 2));
    recompute(bill, [](auto...) {});
    bill.set(bill.append(bill->note), "Checked");
    outbox.emplace(argv[1] / std::filesystem::path(argv[i]).filename(), std::move(bill));
  }

  xs_writer_options style{};
  style.format = XS_INDENTED;
  for (; !outbox.empty(); outbox.pop()) {
    const auto &[path, bill] = outbox.front();
    xscream::write(bill, path, style);
    std::cout << value(bill->id) << ": " << value(bill->legal_monetary_total.payable_amount) << " due\n";
  }
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
