#include <vector>
using namespace std;
using std::string;
SHOP_BEGIN_NAMESPACE
namespace shop::v1 {

class GAME_API Foo : public Base { void Run(); };

/// A basket.
template <typename T>
class Cart {
  Q_OBJECT
 public:
  Cart() = default;
  ~Cart();
  SHOP_CONSTEXPR auto size() const SHOP_NOEXCEPT -> int { int local; return 0; }
  virtual T& at(int i) = 0;
  bool operator==(const Cart& other) const;
  operator bool() const { return true; }
  using Item = T;
  friend class Till;
 private:
  int count_ GUARDED_BY(mu_);
  static constexpr int kMax = 3;
};

template <typename T>
Cart<T>::~Cart() {}
void Foo::Run() {}
template <> struct Hash<Foo> { int seed; };
enum class State : int { Open };
template <typename T> concept Priced = true;
namespace { int hidden = 0; }
namespace detail { void help() {} }
}
TEST(CartTest, Adds) {}
SHOP_END_NAMESPACE
