defmodule Shop.Cart do
  @moduledoc """
  A basket.
  """
  use GenServer
  alias Shop.{Item, Tax}
  alias Shop.Money, as: M
  import Enum, only: [map: 2]
  @limit 3
  @type t :: map()
  defstruct [:owner, items: []]

  @doc "Adds one."
  @spec add(t, any) :: t
  def add(cart, nil), do: cart
  def add(cart, item) when is_map(item) do
    local = 1
  end

  # Private.
  defp empty?, do: true
  defmacro debug(x) do
  end
  defmodule Line do
    def new(), do: 1
  end
end
defprotocol Priced do
  def price(item)
end
defimpl Priced, for: Shop.Cart do
  def price(_), do: 0
end
