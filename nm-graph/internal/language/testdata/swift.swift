import Foundation
import struct Money.Price

let limit = 3

/// A basket.
@MainActor
public final class Cart<T>: Base {
    public private(set) var items: [T] = []
    var count: Int { let local = 1; return local }
    init(owner: String) {}
    deinit {}
    subscript(i: Int) -> T { items[i] }
    #if os(iOS)
    /// Adds one.
    @discardableResult
    func add(_ item: T) async throws -> Self { self }
    #endif
    static func == (a: Cart, b: Cart) -> Bool { true }
}
struct Line {}
actor Till {}
enum State { case open, paid(Int) }
protocol Priced {
    associatedtype Unit
    var price: Int { get }
    func total() -> Int
}
extension Cart.Item: Priced where T: Equatable {
    func total() -> Int { 0 }
}
typealias Id = String
func main() {}
