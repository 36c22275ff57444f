# frozen_string_literal: true
require "json"
require_relative "tax"

module Shop
  MAX = 3

  # A basket.
  class Cart < Base
    # Who pays.
    attr_reader :owner, :items

    # Adds one.
    def add(item, count = 1)
      local = 1
    end
    alias push add

    def self.build; end
    class << self
      def load(path) = new
    end
    private def empty?
      true
    end
    def owner=(value); end
    define_method(:dynamic) { 1 }
  end
  class Tax::Rate; end
  Line = Struct.new(:name) do
    def to_s; end
  end
end
def main; end
