package tokens

import (
	"math"
	"testing"
)

// counted holds texts with their real length in o200k_base.
var counted = []struct {
	name   string
	tokens int
	text   string
}{
	{"Go", 77, "func (c *Cart) Total(rate float64) (int, error) {\n\tif len(c.items) == 0 {\n\t\treturn 0, errors.New(\"the cart is empty\")\n\t}\n\tsum := 0\n\tfor _, item := range c.items {\n\t\tsum += item.Price * item.Count\n\t}\n\treturn int(float64(sum) * rate), nil\n}\n"},
	{"C#", 55, "public sealed class InvoiceRepository\n{\n    public async Task<Invoice> FindAsync(Guid customerId)\n    {\n        using (var connection = await factory.OpenAsync())\n        {\n            return await connection.QuerySingleAsync<Invoice>(Statement, customerId);\n        }\n    }\n}\n"},
	{"minified", 67, "function t(e,n){for(var r=0,o=e.length;r<o;r++)if(n(e[r],r)===!1)return r;return-1}var a=function(e){return e&&\"object\"==typeof e?Object.keys(e).map(function(n){return[n,e[n]]}):[]};"},
	{"Chinese", 34, "如果请求失败，客户端会等待一段时间然后重试。超过最大次数之后，函数返回最后一次的错误，并且把原因写入日志文件。\n"},
	{"Japanese", 40, "リクエストが失敗した場合、クライアントは少し待ってから再試行します。上限を超えると、最後のエラーを返します。\n"},
	{"Russian", 34, "Если запрос завершился ошибкой, клиент немного ждёт и повторяет его. После последней попытки функция возвращает ошибку и записывает причину в журнал.\n"},
}

func TestCountIsNearARealTokeniser(t *testing.T) {
	const tolerance = 0.2 // short texts stray further than whole answers do
	for _, c := range counted {
		if got := Count(c.text); math.Abs(float64(got)/float64(c.tokens)-1) > tolerance {
			t.Errorf("%s: estimated %d tokens, really %d", c.name, got, c.tokens)
		}
	}
}

// Budgets are kept by adding up the weights of parts.
func TestTheWholeNeverOutweighsItsParts(t *testing.T) {
	for _, c := range counted {
		for cut := range c.text {
			if before, after := c.text[:cut], c.text[cut:]; Weight(before)+Weight(after) < Weight(c.text) {
				t.Errorf("%s: the parts weigh less when cut at byte %d", c.name, cut)
			}
		}
	}
}
