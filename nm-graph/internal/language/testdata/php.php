<?php
namespace App\Shop;

use App\Models\User;
use App\Money\{Price, Tax as T};
use function App\help as h;
require_once 'boot.php';

const LIMIT = 3;

/**
 * A basket.
 *
 * @template T
 */
#[Entity]
final class Cart extends Base
{
    use Totals;
    public const MAX = 3, MIN = 1;
    /** @var array */
    protected array $items = [];

    public function __construct(private User $owner, $plain) {}

    /** Adds one. */
    public static function add($item): static
    {
        $local = function () {};
    }
}
interface Priced { public function price(): int; }
trait Totals { abstract function sum(); }
enum State: string { case Open = 'o'; }
if (! function_exists('cart')) {
    function cart() {}
}
